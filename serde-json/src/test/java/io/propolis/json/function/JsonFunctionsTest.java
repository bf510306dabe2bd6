package io.propolis.json.function;

import static io.propolis.core.hive.FunctionCalls.again;
import static io.propolis.core.hive.FunctionCalls.call;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.core.hive.FunctionCalls.Varying;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import io.propolis.json.RandomJson;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Single quotes in JSON stand for double ones. */
class JsonFunctionsTest {
  private static final ObjectMapper JACKSON = new ObjectMapper();

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  private static Map<String, String> properties(String list) {
    return list == null
        ? Map.of()
        : Stream.of(list.split(" ", -1))
            .collect(toMap(pair -> pair.split("=", 2)[0], pair -> pair.split("=", 2)[1]));
  }

  /** The result as text, or the error after an exclamation mark. */
  private static void assertGives(String expected, GenericUDF function, Object... arguments)
      throws HiveException {
    if (expected.startsWith("!")) {
      assertThatThrownBy(() -> call(function, arguments))
          .hasMessageContaining(expected.substring(1));
    } else {
      assertThat(String.valueOf(call(function, arguments))).isEqualTo(json(expected));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'N':'7','l':['a',1]} | struct<n:int,l:array<string>> | | [7, [a, 1]]
          {} | struct<n:int> | | [null]
          null | struct<n:int> | | null
          ` ` | struct<n:int> | | null
          '' | struct<n:int> | | null
          '{\\'n\\':1}' | struct<n:int> | | [1]
          [1,2] | struct<a:int,b:int> | | [1, 2]
          [1,2] | array<bigint> | | [1, 2]
          {'a':1.5} | map<string,double> | | {a=1.5}
          'x' | string | | x
          12 | int | | 12
          {'n':'plum'} | struct<n:int> | | !from_json: byte 5: column n: "plum" does not fit int. To read such values as NULL
          {'n':'plum','m':1} | struct<n:int,m:int> | propolis.invalid=null | [null, 1]
          7 | struct<n:int> | | !7 does not fit struct<n:int>
          7 | struct<n:int> | propolis.invalid=null | null
          [1,2] | struct<n:int> | propolis.invalid=null | null
          {'n':1 | struct<n:int> | propolis.invalid=null | !byte 6: malformed record: expected ',' or '}'
          {'n':1} {'n':2} | struct<n:int> | | !byte 8: malformed record: expected the end of the value
          {'n':1 | struct<n:int> | propolis.malformed=null | null
          [1 | array<int> | propolis.malformed=skip | null
          { | struct<n:int,e:string> | propolis.error.column=e | [null, malformed record: expected a key in double quotes but found the end of the input; record: {]
          {'a':{'b':[5]},'z':1} | struct<n:int,r:map<string,string>> | propolis.path.n=$.a.b[0] propolis.unmapped.column=r | [5, {z=1}]
          {'t':1614834367} | struct<t:timestamp> | propolis.invalid=null | !'propolis.time.formats.t'='seconds'
          {'t':1614834367} | struct<t:timestamp> | propolis.time.formats.t=seconds | [2021-03-04 05:06:07]
          {'d':'B84='} | struct<d:decimal(5,2)> | propolis.base64.scale.d=2 | [19.98]
          [[[1]]] | string | propolis.max.depth=2 propolis.malformed=null | !nested deeper than propolis.max.depth
          [1,2] | string | propolis.max.record.bytes=4 | !larger than propolis.max.record.bytes
          {} | struct<n:int> | mode=PERMISSIVE | !Unknown property mode
          {} | struct<n:int> | propolis.rows=$.a[*] | !applies to files
          {} | string | propolis.error.column=$ | !applies to the fields of a struct
          """)
  void readsByTheRulesOfTables(String text, String type, String properties, String expected)
      throws HiveException {
    assertGives(expected, new FromJson(), json(text), type, properties(properties));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'a':'x\\u00e9'} | $.a | xé
          {'a':1.50} | $.A | 1.50
          {'A':1,'a':2,'a':3} | $.a | 3
          {'a':{'b': [1, 2]}} | $.a | {'b': [1, 2]}
          {'a':null} | $.a | null
          {'a':1} | $.b.c[0] | null
          7 | $.a | null
          'x' | $ | x
          {'odd key':[0,{'k':true}]} | $['odd key'][1].k | true
          {'a':'{\\'b\\':1}'} | $.a.b | 1
          [{'n':1},{},{'n': 'x'},{'n':null}] | $[*].n | [1,'x',null]
          {'a':1,'b':2,'a':[3]} | $.* | [[3],2]
          [] | $[*] | null
          {'a':1,'b':} | $.a | !json_get: byte 11: malformed record: expected a value
          {'a':1}x | $.a | !expected the end of the value
          tru | $.a | !malformed record
          {} | a | !a is not a path
          """)
  void findsWhatIsAtAPath(String text, String path, String expected) throws HiveException {
    assertGives(expected, new JsonGet(), json(text), path);
  }

  @Test
  void takesPathsAndPropertiesThatVaryByRow() throws HiveException {
    JsonGet function = new JsonGet();
    assertThat(call(function, "[5,6]", new Varying("string", "$[1]"), Map.of())).isEqualTo("6");
    assertThat(again(function, "[5,6]", new Varying("string", "$[0]"), Map.of())).hasToString("5");
    assertThat(
            again(
                function,
                "[5,",
                new Varying("string", "$[0]"),
                properties("propolis.malformed=null")))
        .isNull();
    assertThatThrownBy(() -> again(function, "[5,", new Varying("string", "$[0]"), Map.of()))
        .hasMessageContaining("malformed");
  }

  @Test
  void pathsThatShareCellsGiveWhatEachGivesAlone() throws HiveException {
    Random random = new Random(1);
    List<String> keys = List.of("a", "b", "c");
    Map<String, String> tolerant = properties("propolis.malformed=null");
    List<JsonGet> functions = Stream.generate(JsonGet::new).limit(keys.size()).toList();
    for (int i = 0; i < keys.size(); i++) {
      call(functions.get(i), "{}", "$." + keys.get(i), tolerant);
    }
    for (int rows : new int[] {1, 1024, 1, 3000, 500}) {
      // Many are as long as each other, with their members in other places.
      List<List<String>> batch =
          Stream.generate(
                  () ->
                      keys.stream()
                          .map(
                              key ->
                                  "["
                                      + "1".repeat(random.nextInt(4))
                                      + (random.nextInt(20) == 0 ? "x]" : "]"))
                          .toList())
              .limit(rows)
              .toList();
      for (int i = 0; i < keys.size(); i++) {
        for (List<String> values : batch) {
          if (i != 1 || random.nextBoolean()) {
            String text = json("{'a':%s,'b':%s,'c':%s}".formatted(values.toArray()));
            assertThat(
                    Objects.toString(
                        again(functions.get(i), text, "$." + keys.get(i), tolerant), null))
                .as(text)
                .isEqualTo(text.contains("x") ? null : values.get(i));
          }
        }
      }
    }
    assertGives("1", new JsonGet(), "[1,[[2]]]", "$[0]");
    assertGives(
        "!nested deeper", new JsonGet(), "[1,[[2]]]", "$[0]", properties("propolis.max.depth=2"));
  }

  @Test
  void readsBytesAsPeopleSaveThemOrNamesWhatTheyAre() throws HiveException {
    assertGives("1", new JsonGet(), "\ufeff[\r\n1]\r\n".getBytes(UTF_8), "$[0]");
    assertGives(
        "1",
        new JsonGet(),
        "[1]".getBytes(UTF_16),
        "$[0]",
        properties("serialization.encoding=UTF-16"));
    assertGives("!looks like UTF-16", new JsonGet(), "[1]".getBytes(UTF_16), "$[0]");
    assertGives(
        "!five bytes of Confluent's framing",
        new JsonGet(),
        "\0\0\0\0\7[1]".getBytes(UTF_8),
        "$[0]");
    for (String path : List.of("$[0]", "$[*]")) {
      assertGives("!is not UTF-8", new JsonGet(), json("['é']").getBytes(ISO_8859_1), path);
    }
    assertGives(
        "!propolis.max.record.memory",
        new JsonGet(),
        "[1,2,3]",
        "$[*]",
        properties("propolis.max.record.memory=200"));
  }

  @Test
  void checksAndNeverFails() throws HiveException {
    assertGives("OK", new JsonCheck(), json(" {'a':['é']}\n"));
    assertGives("byte 0: expected a value but found the end of the input", new JsonCheck(), "");
    assertGives("the value is not UTF-8", new JsonCheck(), json("'é'").getBytes(ISO_8859_1));
    assertThat(call(new JsonCheck(), "[".repeat(600)))
        .asString()
        .startsWith("byte 500: the record is nested deeper");
    assertThat(call(new JsonCheck(), (Object) null)).isNull();
  }

  @Test
  void writesAsTablesDo() throws HiveException {
    Varying struct =
        new Varying("struct<a:int,b:map<int,string>>", Arrays.asList(null, Map.of(1, "\"\n")));
    assertGives("{'b':{'1':'\\'\\n'}}", new ToJson(), struct);
    assertGives(
        "{'A':null,'b':{'1':'\\'\\n'}}",
        new ToJson(),
        struct,
        properties("explicit.null=true mapping.a=A"));
    assertGives("'x'", new ToJson(), "x");
    assertGives("[1,null]", new ToJson(), new Varying("array<int>", Arrays.asList(1, null)));
    assertGives("null", new ToJson(), new Varying("void", null));
  }

  @Test
  void agreesWithJacksonAndWithItselfOnGeneratedValues() throws Exception {
    for (int seed = 0; seed < 300; seed++) {
      RandomJson random = new RandomJson(new Random(seed), true);
      ColumnType type = TypeParser.parse("struct<" + random.fields(3) + ">");
      String text = random.object(type);
      Object value = call(new FromJson(), text, type);
      String written = (String) call(new ToJson(), new Varying(type.toString(), value));
      assertThat(
              call(new ToJson(), new Varying(type.toString(), call(new FromJson(), written, type))))
          .as(text)
          .isEqualTo(written);
      assertFinds(written, "$", JACKSON.readTree(written));
    }
  }

  private static void assertFinds(String text, String path, JsonNode expected) throws Exception {
    String found = (String) call(new JsonGet(), text, path);
    assertThat(
            found == null
                ? JACKSON.nullNode()
                : expected.isTextual()
                    ? JACKSON.getNodeFactory().textNode(found)
                    : JACKSON.readTree(found))
        .as("%s in %s", path, text)
        .isEqualTo(expected);
    for (int i = 0; expected.isArray() && i < expected.size(); i++) {
      assertFinds(text, path + "[" + i + "]", expected.get(i));
    }
    for (Map.Entry<String, JsonNode> member : expected.properties()) {
      if (member.getKey().matches("\\w+")) {
        assertFinds(text, path + "." + member.getKey(), member.getValue());
      }
    }
  }
}
