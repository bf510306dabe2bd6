package io.propolis.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.propolis.avro.schema.SchemaTypes;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.HiveTesting;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroSerDeTest {
  @TempDir Path folder;

  private static AvroSerDe serDe(Properties properties) throws SerDeException {
    AvroSerDe serDe = new AvroSerDe();
    serDe.initialize(new Configuration(), properties, null);
    return serDe;
  }

  private static Properties withSchema(String type) {
    return HiveTesting.forHive("stale:int", "avro.schema.literal", Avro.holding(type).toString());
  }

  private static void write(Properties properties, Object value) throws SerDeException {
    AvroSerDe serDe = serDe(properties);
    serDe.serialize(Collections.singletonList(value), serDe.getObjectInspector());
  }

  @Test
  void writesTheSchemasColumnsBackIntoTheProperties() throws SerDeException {
    Properties properties =
        HiveTesting.forHive(
            "stale:int",
            "avro.schema.literal",
            Avro.record(
                    "{'name':'A','type':['null','long'],'doc':'the"
                        + " first'},{'name':'b','type':'string'}")
                .toString());
    StructObjectInspector row = (StructObjectInspector) serDe(properties).getObjectInspector();
    assertThat(properties)
        .containsEntry("columns", "a,b")
        .containsEntry("columns.types", "bigint,string");
    assertThat(row.getStructFieldRef("a").getFieldComment()).isEqualTo("the first");
  }

  @Test
  void takesASchemaFromASchemaFileOrADataFile() throws Exception {
    Schema schema = Avro.holding("'long'");
    for (byte[] content :
        List.of(
            ("\ufeff" + schema.toString(true).replace("\n", "\r\n")).getBytes(UTF_8),
            Avro.container(schema, "snappy", Map.of(), List.of()))) {
      String url = Files.write(folder.resolve("schema"), content).toUri().toString();
      assertThat(
              serDe(
                      HiveTesting.forHive(
                          "x:int", "avro.schema.url", url, "avro.schema.literal", "none"))
                  .getObjectInspector()
                  .getTypeName())
          .isEqualTo("struct<c:bigint>");
    }
  }

  @Test
  void neverQuotesWhatASchemaUrlHolds() throws IOException {
    String url =
        Files.writeString(folder.resolve("keys"), "{\"type\":\"hunter2\"}").toUri().toString();
    Throwable thrown =
        catchThrowable(() -> serDe(HiveTesting.forHive("x:int", "avro.schema.url", url)));
    assertThat(thrown)
        .hasMessageContaining("neither a valid Avro schema")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void refusesWrongTables() {
    assertThatThrownBy(
            () -> serDe(HiveTesting.forHive("x:int", "avro.schema.literal", "{\"type\":")))
        .hasMessageContaining("avro.schema.literal");
    assertThatThrownBy(() -> serDe(HiveTesting.forHive("x:int", "avro.schema.literal", "\"int\"")))
        .hasMessageContaining("must be a record");
    assertThatThrownBy(() -> serDe(HiveTesting.forHive("x:int", "propolis.path.x", "$.y")))
        .hasMessageContaining("only to JSON");
    assertThatThrownBy(() -> serDe(HiveTesting.forHive("x:int", "avro.output.codec", "zst")))
        .hasMessageContaining("no codec zst");
    assertThatThrownBy(() -> serDe(HiveTesting.forHive("x:int", "skip.header.line.count", "1")))
        .hasMessageContaining("cannot skip lines");
    assertThatThrownBy(() -> serDe(HiveTesting.forHive("x:int")).deserialize(new Text()))
        .hasMessageContaining("STORED AS PROPOLIS_AVRO");
  }

  @Test
  void generatesHivesSchema() {
    String columns =
        "a:tinyint,c:char(3),d:decimal(9,2),t:timestamp,m:map<string,array<date>>,s:struct<x:struct<y:binary>,v:varchar(5)>,u:uniontype<int,string>";
    StructTypeInfo type =
        (StructTypeInfo) TypeInfoUtils.getTypeInfoFromTypeString("struct<" + columns + ">");
    Schema generated =
        new HiveAvroTable(HiveTable.of(HiveTesting.forHive(columns, "name", "db.t"), null))
            .writerSchema();
    assertThat(generated.getFullName()).isEqualTo("db.t");
    assertThat(generated.getField("s").schema().toString())
        .contains("\"name\":\"record_1\"", "\"name\":\"record_0\"");
    assertThat(generated.getField("c").schema())
        .isEqualTo(Avro.schema("['null',{'type':'string','logicalType':'char','maxLength':3}]"));
    assertThat(generated.getFields())
        .allMatch(field -> field.defaultVal() == JsonProperties.NULL_VALUE);
    assertThat(SchemaTypes.of(generated)).hasToString(type.getTypeName().replace("tinyint", "int"));
  }

  @Test
  void refusesAValueThatTheSchemaCannotHold() {
    assertThatThrownBy(() -> write(withSchema("'int'"), null))
        .hasMessageContaining("column c: its Avro type does not allow NULL");
    assertThatThrownBy(
            () -> write(withSchema("{'type':'enum','name':'e','symbols':['A']}"), new Text("B")))
        .hasMessageContaining("B does not fit");
    assertThatThrownBy(
            () ->
                write(
                    withSchema("{'type':'fixed','name':'f','size':2}"),
                    new BytesWritable(new byte[3])))
        .hasMessageContaining("does not fit");
    assertThatThrownBy(
            () ->
                write(
                    withSchema("{'type':'int','logicalType':'time-millis'}"),
                    new Text("10:00:00.0001")))
        .hasMessageContaining("does not fit");
    assertThatThrownBy(() -> write(withSchema("['null','r']"), new Text("{\"c\":{\"x\":1}}")))
        .hasMessageContaining("at $.c, the schema has no field x");
    for (String time : List.of("2021-01-01 00:00:00.0001", "2021-03-14 02:30:00")) {
      assertThatThrownBy(
              () ->
                  write(
                      HiveTesting.forHive("c:timestamp"),
                      new TimestampWritableV2(Timestamp.valueOf(time))))
          .hasMessageContaining("column c: " + time + " does not fit");
    }
    assertThatThrownBy(() -> write(HiveTesting.forHive("c:uniontype<int,smallint>"), null))
        .hasMessageContaining("cannot tell the branches");
  }

  @Test
  void writesFinerTimestampsUnderThePropertyThatTheErrorNames() throws SerDeException {
    for (String unit : List.of("micros", "nanos")) {
      TimestampWritableV2 time =
          new TimestampWritableV2(Timestamp.ofEpochSecond(1, unit.equals("micros") ? 1000 : 1));
      assertThatThrownBy(() -> write(HiveTesting.forHive("c:timestamp"), time))
          .hasMessageContaining("'propolis.write.timestamps'='" + unit + "'");
      Properties properties =
          HiveTesting.forHive(
              "c:timestamp", "propolis.write.timestamps", unit, "propolis.time.zone", "UTC");
      AvroSerDe serDe = serDe(properties);
      assertThat(
              ((BytesWritable) serDe.serialize(List.of(time), serDe.getObjectInspector()))
                  .copyBytes())
          .isEqualTo(Avro.longs(1, unit.equals("micros") ? 1_000_001 : 1_000_000_001));
      assertThat(new HiveAvroTable(HiveTable.of(properties, null)).writerSchema().toString())
          .contains("timestamp-" + unit);
    }
    Properties both = withSchema("'int'");
    both.setProperty("propolis.write.timestamps", "micros");
    assertThatThrownBy(() -> serDe(both)).hasMessageContaining("the table's schema says");
  }

  @Test
  void writesMappedNamesThatAvroAllows() {
    Schema schema =
        new HiveAvroTable(
                HiveTable.of(
                    HiveTesting.forHive(
                        "a:int,b:int", "mapping.a", "userId", "mapping.b", "unit price"),
                    null))
            .writerSchema();
    assertThat(schema.getFields()).extracting(Schema.Field::name).containsExactly("userId", "b");
  }

  @Property(seed = "16", tries = 400)
  void rowsHoldWhatBatchesDoAndAreWrittenBackUnchanged(@ForAll long seed) throws IOException {
    RandomAvro generator = new RandomAvro(new Random(seed));
    Schema schema = generator.record(3);
    MemoryFile file = generator.file(schema, 2, 5);
    assertThat(HiveTesting.rows(Avro.table(schema), file))
        .isEqualTo(Scans.rows(Avro.table(schema), file));
  }
}
