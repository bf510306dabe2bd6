package io.propolis.avro.function;

import static io.propolis.core.hive.FunctionCalls.call;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.avro.Avro;
import io.propolis.avro.RandomAvro;
import io.propolis.avro.container.WriteCodecs;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.value.SchemaCache;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds each function against Avro's own library. Single quotes in text stand for double ones. */
class FunctionsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Schema ORDER =
      Avro.record(
          """
          {'name':'Id','type':'long'},{'name':'note','type':['null','string'],'default':null},{'name':'day','type':{'type':'int','logicalType':'date'}},
          {'name':'items','type':{'type':'array','items':{'type':'record','name':'item','fields':[{'name':'n','type':'int'},{'name':'tags','type':{'type':'map','values':'string'}}]}}}\
          """);
  private static final Object DATUM =
      Avro.datum(
          ORDER,
          "{'Id':7,'note':{'string':'a\\n"
              + "b'},'day':1,'items':[{'n':1,'tags':{'odd key':'x'}},{'n':2,'tags':{}}]}");

  private static byte[] encode(Schema schema, Object datum) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<>(schema)
        .write(datum, EncoderFactory.get().directBinaryEncoder(bytes, null));
    return bytes.toByteArray();
  }

  private static byte[] value(Schema schema, Object datum) throws IOException {
    return Avro.join(schema.toString().getBytes(UTF_8), new byte[1], encode(schema, datum));
  }

  private static Object decode(Object value, Schema reader) throws IOException {
    byte[] bytes = (byte[]) value;
    int zero = new String(bytes, ISO_8859_1).indexOf(0);
    Schema writer = new Schema.Parser().parse(new String(bytes, 0, zero, UTF_8));
    return new GenericDatumReader<>(writer, reader == null ? writer : reader)
        .read(
            null,
            DecoderFactory.get().binaryDecoder(bytes, zero + 1, bytes.length - zero - 1, null));
  }

  private static List<List<Object>> split(Integer id, byte[] container) throws HiveException {
    AvroContainerSplit function = new AvroContainerSplit();
    StructObjectInspector row =
        function.initialize(
            new ObjectInspector[] {
              PrimitiveObjectInspectorFactory.javaIntObjectInspector,
              PrimitiveObjectInspectorFactory.javaByteArrayObjectInspector
            });
    List<List<Object>> rows = new ArrayList<>();
    function.setCollector(
        forwarded ->
            rows.add(
                new ArrayList<>(
                    (List<?>) ObjectInspectorUtils.copyToStandardJavaObject(forwarded, row))));
    function.process(new Object[] {id, container});
    return rows;
  }

  @Property(seed = "8", tries = 300)
  void agreeWithAvroOnGeneratedValues(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    RandomAvro generator = new RandomAvro(random);
    Schema schema = generator.record(2);
    List<Object> data =
        List.of(generator.datum(schema), generator.datum(schema), generator.datum(schema));
    List<List<Object>> rows =
        split(
            9,
            Avro.container(
                schema,
                WriteCodecs.NAMES.get(random.nextInt(6)),
                Map.of(),
                List.of(data.subList(0, 2), data.subList(2, 3))));
    assertThat(rows).hasSize(3);
    for (int i = 0; i < 3; i++) {
      byte[] value = value(schema, data.get(i));
      byte[] datum = encode(schema, data.get(i));
      Object expected = decode(value, null);
      assertThat(rows.get(i)).containsExactly(9, i, value);
      assertThat(call(new AvroCheck(), value)).isEqualTo("OK");
      assertThat(call(new AvroSchema(), value)).isEqualTo(schema.toString());
      assertThat(call(new AvroRaw(), value)).isEqualTo(datum);
      assertThat(call(new AvroValue(), schema, datum)).isEqualTo(value);
      assertThat(call(new AvroProject(), value, schema)).isEqualTo(value);

      String encoded = (String) call(new AvroToJson(), value, "avro");
      assertThat(decode(call(new AvroFromJson(), encoded, schema, "avro"), null))
          .hasToString(expected.toString());
      if (!encoded.contains("NaN\"") && !encoded.contains("Infinity\"")) {
        // Avro 1.11 cannot read those from JSON.
        assertThat(
                new GenericDatumReader<>(schema)
                    .read(null, DecoderFactory.get().jsonDecoder(schema, encoded)))
            .hasToString(expected.toString());
      }
      String plain = (String) call(new AvroToJson(), value);
      if (!hasRealUnion(schema)) {
        assertThat(call(new AvroFromJson(), plain, schema))
            .satisfies(back -> assertThat(decode(back, null)).hasToString(expected.toString()));
      }
      List<JsonNode> nodes = new ArrayList<>();
      addDescendants(JSON.readTree(plain), nodes);
      List<?> paths = (List<?>) call(new AvroKeys(), value);
      assertThat(paths).hasSameSizeAs(nodes);
      for (int key = 0; key < nodes.size(); key++) {
        String found = (String) call(new AvroGet(), value, paths.get(key));
        JsonNode node = nodes.get(key);
        assertThat(found == null || node.isTextual() ? found : JSON.readTree(found))
            .isEqualTo(node.isNull() ? null : node.isTextual() ? node.asText() : node);
      }
    }
  }

  /** Plain JSON does not say which of several branches a value was in. */
  private static boolean hasRealUnion(Schema schema) {
    return Schemas.valueBranches(schema).size() > 1
        || Schemas.children(schema).stream().anyMatch(FunctionsTest::hasRealUnion);
  }

  private static void addDescendants(JsonNode node, List<JsonNode> nodes) {
    for (JsonNode child : node) {
      nodes.add(child);
      addDescendants(child, nodes);
    }
  }

  @Test
  void splitsNullEmptyAndDamagedContainers() throws HiveException {
    byte[] container = Avro.container(ORDER, "deflate", Map.of(), List.of(List.of(DATUM)));
    assertThat(split(4, null)).containsExactly(Arrays.asList(4, null, null));
    assertThat(split(4, Avro.container(ORDER, "null", Map.of(), List.of()))).isEmpty();
    assertThatThrownBy(() -> split(4, Arrays.copyOf(container, container.length - 1)))
        .hasMessageContaining("container 4: the Avro data is cut or damaged");
    assertThatThrownBy(() -> call(new AvroToJson(), container))
        .hasMessageContaining("use avro_container_split");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          $ | {"Id":7,"note":"a\\nb","day":"1970-01-02","items":[{"n":1,"tags":{"odd key":"x"}},{"n":2,"tags":{}}]}
          $.id | 7
          $.day | 1970-01-02
          $.items[1] | {"n":2,"tags":{}}
          $.items[0].tags['odd key'] | x
          $.items[*].n | [1,2]
          $.items[*].tags.* | ["x"]
          $.items[2] |
          $.items[0].tags['ODD KEY'] |
          $.Id.x |
          $.absent[*] |
          """)
  void getsByPath(String path, String expected) throws Exception {
    assertThat(call(new AvroGet(), value(ORDER, DATUM), path)).isEqualTo(expected);
  }

  @Test
  void listsKeys() throws Exception {
    assertThat(call(new AvroGet(), value(ORDER, DATUM), "$.note")).isEqualTo("a\nb");
    assertThat(call(new AvroKeys(), value(ORDER, DATUM)))
        .hasToString(
            "[$.Id, $.note, $.day, $.items, $.items[0], $.items[0].n, $.items[0].tags,"
                + " $.items[0].tags['odd key'], $.items[1], $.items[1].n, $.items[1].tags]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ['int','double'] | 1 | {"int":1}
          ['int','double'] | 1.0 | {"double":1.0}
          ['float','double'] | 0.1234567891 | {"double":0.1234567891}
          ['double','long'] | 9007199254740993 | {"long":9007199254740993}
          ['int','string'] | "1" | {"string":"1"}
          ['int','long'] | 3000000000 | {"long":3000000000}
          'int' | 3.7 | at $, 3.7 does not fit int
          'float' | 1e39 | at $, 1e39 does not fit float
          'long' | 1e999999999 | does not fit long
          {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | 123.4 | does not fit bytes
          {'type':'array','items':'int'} | [1,null] | at $[1], a null or missing value does not fit int
          'int' | 1 2 | more than one JSON value
          """)
  void takesJsonWithoutChangingIt(String schema, String json, String expected) {
    Throwable thrown =
        catchThrowable(
            () ->
                assertThat(
                        call(
                            new AvroToJson(),
                            call(new AvroFromJson(), json, Avro.schema(schema)),
                            "avro"))
                    .isEqualTo(expected));
    assertThat(
            thrown == null ? expected : thrown instanceof HiveException ? thrown.getMessage() : "")
        .contains(expected);
    assertThat(thrown == null).isEqualTo(expected.startsWith("{"));
  }

  @Test
  void roundsJsonToTheScaleOfADecimal() throws HiveException {
    Schema schema = Avro.schema("{'type':'bytes','logicalType':'decimal','precision':4,'scale':2}");
    assertThat(call(new AvroToJson(), call(new AvroFromJson(), "-1.005", schema)))
        .isEqualTo("-1.01");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'name':'Id','type':'double'}",
        "{'name':'key','aliases':['Id'],'type':['null','string','long']},{'name':'extra','type':'string','default':'x'}",
        "{'name':'items','type':{'type':'array','items':{'type':'record','name':'item','fields':[{'name':'n','type':'float'}]}}},{'name':'note','type':['bytes','null']}",
        "{'name':'Id','type':'int'}",
        "{'name':'extra','type':'string'}",
        "{'name':'note','type':'string'}"
      })
  void projectsAndMatchesAsAvroDoes(String fields) throws Exception {
    Schema reader = Avro.record(fields);
    boolean compatible =
        SchemaCompatibility.checkReaderWriterCompatibility(reader, ORDER).getType()
            == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
    assertThat(call(new AvroSchemaMatch(), ORDER, reader)).isEqualTo(compatible);
    if (compatible) {
      assertThat(call(new AvroProject(), value(ORDER, DATUM), reader))
          .isEqualTo(value(reader, decode(value(ORDER, DATUM), reader)));
    } else {
      assertThatThrownBy(() -> call(new AvroProject(), value(ORDER, DATUM), reader))
          .hasMessageContaining("the schemas do not match at $.");
    }
  }

  @Test
  void comparesSchemasByWhatTheirBytesMean() throws Exception {
    Schema millis = Avro.schema("{'type':'long','logicalType':'timestamp-millis'}");
    Schema micros = Avro.schema("{'type':'long','logicalType':'timestamp-micros'}");
    assertThat(
            call(
                new AvroSchemaEqual(),
                value(ORDER, DATUM),
                ORDER.toString(true).replace("\"Id\",", "\"Id\",\"doc\":\"the key\",")))
        .isEqualTo(true);
    assertThat(call(new AvroSchemaEqual(), ORDER, ORDER.toString().replace("Id", "id")))
        .isEqualTo(false);
    assertThat(call(new AvroSchemaEqual(), millis, micros)).isEqualTo(false);
    assertThat(call(new AvroSchemaMatch(), millis, micros)).isEqualTo(false);
  }

  @Test
  void readsEveryFraming() throws Exception {
    String type = "STRUCT<id: INT, items: ARRAY<STRUCT<n:STRING>>>";
    byte[] datum = encode(ORDER, DATUM);
    ByteArrayOutputStream single = new ByteArrayOutputStream();
    new BinaryMessageEncoder<>(GenericData.get(), ORDER).encode(DATUM, single);
    assertThat(call(new FromAvro(), value(ORDER, DATUM), type)).hasToString("[7, [[1], [2]]]");
    for (byte[] message : List.of(datum, single.toByteArray())) {
      assertThat(call(new FromAvro(), message, type, ORDER)).hasToString("[7, [[1], [2]]]");
    }
    assertThatThrownBy(
            () ->
                call(
                    new FromAvro(),
                    single.toByteArray(),
                    type,
                    ORDER.toString().replace("note", "memo")))
        .hasMessageContaining("fingerprint");
    assertThatThrownBy(() -> call(new FromAvro(), value(ORDER, DATUM), "struct<note:int>"))
        .hasMessageContaining("$.note: \"a\\nb\" does not fit int");
  }

  @Test
  void neverGuessesBetweenTwoFramings() throws Exception {
    Schema schema = Avro.record("{'name':'n','type':'int'},{'name':'b','type':'bytes'}");
    byte[] message = {0, 10, 0, 0, 1, 2, 0};
    assertThatThrownBy(() -> call(new FromAvro(), message, "struct<n:int>", schema))
        .hasMessageContaining("both as 'bare' and as 'confluent'");
    assertThat(call(new FromAvro(), message, "struct<n:int>", schema, "confluent:167772161"))
        .hasToString("[1]");
    assertThat(call(new FromAvro(), message, "struct<n:int>", schema, "bare")).hasToString("[0]");
  }

  @Test
  void makesAValueOfAStruct() throws Exception {
    ToAvro function = new ToAvro();
    function.initialize(
        new ObjectInspector[] {
          TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
              TypeInfoUtils.getTypeInfoFromTypeString("struct<a:int,l:array<string>>"))
        });
    BytesWritable value =
        (BytesWritable)
            function.evaluate(
                new GenericUDF.DeferredObject[] {
                  new GenericUDF.DeferredJavaObject(List.of(1, Arrays.asList("x", null)))
                });
    assertThat(decode(value.copyBytes(), null)).hasToString("{\"a\": 1, \"l\": [\"x\", null]}");
    assertThat(decode(call(new ToAvro(), 5, "\"long\""), null)).isEqualTo(5L);
  }

  static Stream<Arguments> readersOfValues() {
    return Stream.of(
        arguments(new AvroToJson(), List.of()),
        arguments(new AvroKeys(), List.of()),
        arguments(new AvroGet(), List.of("$.other")),
        arguments(new FromAvro(), List.of("struct<other:int>")),
        arguments(new AvroProject(), List.of(Avro.record(""))));
  }

  @ParameterizedTest
  @MethodSource("readersOfValues")
  void obeysTheLimitsGivesNullForNullAndRefusesOtherTypes(GenericUDF function, List<Object> rest)
      throws Exception {
    Function<Object, Object[]> with =
        first -> Stream.concat(Stream.of(first), rest.stream()).toArray();
    byte[] deep =
        Avro.join(
            Avro.holding("['null','r']").toString().getBytes(UTF_8),
            new byte[1],
            Avro.longs(LongStream.range(0, 100_000).map(i -> 1).toArray()));
    byte[] many =
        Avro.join(
            Avro.holding("{'type':'array','items':'null'}").toString().getBytes(UTF_8),
            new byte[1],
            Avro.longs(1L << 40, 0));
    byte[] longer = Avro.join(value(ORDER, DATUM), new byte[1]);
    Map.of(
            deep,
            "propolis.max.depth",
            many,
            "propolis.max.record.bytes",
            longer,
            "left over",
            new byte[] {'x', 0},
            "schema is not valid",
            new byte[] {'x'},
            "no zero byte")
        .forEach(
            (value, reason) -> {
              assertThatThrownBy(() -> call(function, with.apply(value)))
                  .isInstanceOf(HiveException.class)
                  .hasMessageContaining(reason);
              assertThat(
                      catchThrowable(
                          () -> assertThat((String) call(new AvroCheck(), value)).contains(reason)))
                  .isNull();
            });
    assertThat(call(function, with.apply(null))).isNull();
    assertThatThrownBy(() -> call(function, with.apply(5)))
        .isInstanceOf(UDFArgumentException.class)
        .hasMessageContaining("argument 1 must be a BINARY, not int");
  }

  @Test
  void parsesASchemaOnceButKeepsFew() {
    List<String> parsed = new ArrayList<>();
    SchemaCache<Boolean> cache = new SchemaCache<>(schema -> parsed.add(schema.getName()));
    for (int i :
        IntStream.concat(IntStream.of(0, 1, 0, 1, 0), IntStream.range(0, 101).map(i -> i % 100))
            .toArray()) {
      byte[] text = ("{\"type\":\"fixed\",\"size\":1,\"name\":\"f" + i + "\"}").getBytes(UTF_8);
      cache.ofText(text, text.length);
    }
    assertThat(parsed).hasSize(101).startsWith("f0", "f1", "f2").endsWith("f99", "f0");
  }
}
