package io.propolis.pxf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.pxf.wire.DelimitedWire;
import io.propolis.pxf.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritingTest {
  private static final String COLUMNS =
      "b bool, r real, n numeric(30,2), any_ numeric, d date, t time, ts timestamp, tz timestamptz,"
          + " u uuid, j jsonb, y bytea, l text[], e text";
  private static final String RECORD =
      """
      {'b':true,'r':'NaN','n':1.5,'any_':0.100,'d':'1500-06-01','t':'10:20:30.000001','ts':'2021-03-14 02:30:00.000001','tz':'2020-01-01T00:00:00+05:30',\
      'u':'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11','j':{'k':[1]},'y':'AP8=','l':['a,\\'b',null,'NULL',''],'e':''}
      {}\
      """;

  private Pxf pxf;

  @BeforeEach
  void start(@TempDir Path folder) {
    pxf = new Pxf(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "avro, part_1_0.avro",
    "avro&COMPRESSION_CODEC=zstandard, part_1_0.avro",
    "json, part_1_0.jsonl",
    "json&ROOT=all&COMPRESSION_CODEC=gzip, part_1_0.json.gz",
    "json&COMPRESSION_CODEC=snappy, part_1_0.jsonl.snappy",
    "json&COMPRESSION_CODEC=lz4, part_1_0.jsonl.lz4",
    "json&COMPRESSION_CODEC=zstandard, part_1_0.jsonl.zst"
  })
  void everyTypeMakesTheRoundTripOnEveryWire(String profile, String name) throws IOException {
    pxf.put("in", RECORD);
    for (Wire wire :
        List.of(Pxf.binary(COLUMNS), new DelimitedWire(true, ',', '"', '"', "", "\n", 13, UTF_8))) {
      pxf.write(
          "out?PROFILE=propolis:" + profile,
          COLUMNS,
          wire,
          pxf.send("in?PROFILE=propolis:json", COLUMNS, wire));
      assertThat(pxf.visible("out")).containsExactly(name);
      assertThat(pxf.read("out?PROFILE=propolis:" + profile, COLUMNS))
          .hasSize(2)
          .isEqualTo(pxf.read("in?PROFILE=propolis:json", COLUMNS));
      FileUtil.fullyDelete(pxf.base.resolve("out").toFile());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "propolis:avro, decimal date local-timestamp-micros timestamp-micros",
    "avro, null null null null"
  })
  void writesTrueLogicalTypesButUnderTheStockName(String profile, String expected)
      throws IOException {
    String columns = "n numeric(5,2), d date, ts timestamp, tz timestamptz";
    pxf.write(
        "out?PROFILE=" + profile,
        columns,
        Pxf.text(columns),
        "1.50\t2020-01-02\t2020-01-02 03:04:05\t2020-01-02 03:04:05+01\n".getBytes(UTF_8));
    try (DataFileStream<GenericRecord> file =
        new DataFileStream<>(
            Files.newInputStream(pxf.base.resolve("out/part_1_0.avro")),
            new GenericDatumReader<>())) {
      assertThat(
              file.getSchema().getFields().stream()
                  .map(field -> field.schema().getTypes().get(1).getProp("logicalType"))
                  .collect(joining(" ")))
          .isEqualTo(expected);
      assertThat(file.next().get("tz"))
          .hasToString(profile.equals("avro") ? "2020-01-02 03:04:05+01" : "1577930645000000");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          date | 02/01/2020 | DateStyle
          date | 01-02-2020 | DateStyle
          date | infinity | years 1 to 9999
          timestamptz | 02/01/2020 03:04:00 IST | DateStyle
          timestamp | Thu 02 Jan 03:04:05 2020 | DateStyle
          int[] | {{1},{2}} | several dimensions
          """)
  void refusesWhatItCannotStoreAndLeavesNoFile(String type, String value, String message) {
    assertThatThrownBy(
            () ->
                pxf.write(
                    "out?PROFILE=propolis:avro",
                    "c " + type,
                    Pxf.text("c " + type),
                    ("\\N\n" + value + "\n").getBytes(UTF_8)))
        .hasMessageContaining(message);
    assertThat(pxf.visible("out")).isEmpty();
  }

  @Test
  void leavesNoFileIfTheStreamEndsInsideARow() throws IOException {
    pxf.put("in", "{'n':1}{'n':2}");
    for (Wire wire : List.of(Pxf.binary("n int"), Pxf.text("n int"))) {
      byte[] whole = pxf.send("in?PROFILE=propolis:json", "n int", wire);
      assertThatThrownBy(
              () ->
                  pxf.write(
                      "out?PROFILE=propolis:json",
                      "n int",
                      wire,
                      Arrays.copyOf(whole, whole.length - 1)))
          .isInstanceOf(IOException.class);
      assertThat(pxf.visible("out")).isEmpty();
    }
  }

  @Test
  void keepsColumnsApartThatDifferOnlyInCase() throws IOException {
    pxf.write("out?PROFILE=propolis:avro", "\"A\" int, a int", "1\t2\n");
    assertThat(written()).isEqualTo("{\"A\": 1, \"a\": 2}");
  }

  private String written() throws IOException {
    try (DataFileStream<GenericRecord> file =
        new DataFileStream<>(
            Files.newInputStream(pxf.base.resolve("out/part_1_0.avro")),
            new GenericDatumReader<>())) {
      return file.next().toString();
    } finally {
      FileUtil.fullyDelete(pxf.base.resolve("out").toFile());
    }
  }

  @Test
  void bindsColumnsToASchemaAsItDoesForReading() throws IOException {
    pxf.put(
        "s.avsc",
        "{'type':'record','name':'r','fields':[{'name':'a','type':'int'},{'name':'b','type':'int'}]}");
    String ours = "out?PROFILE=propolis:avro&SCHEMA=s.avsc";
    for (String byPosition : List.of("out?PROFILE=avro&SCHEMA=s.avsc", ours + "&BIND=position")) {
      pxf.write(byPosition, "b int, a int", "1\t2\n");
      assertThat(written()).isEqualTo("{\"a\": 1, \"b\": 2}");
    }
    pxf.write(ours, "b int, a int", "1\t2\n");
    assertThat(written()).isEqualTo("{\"a\": 2, \"b\": 1}");
    assertThatThrownBy(() -> pxf.write(ours, "key int, a int", "1\t2\n"))
        .hasMessageContaining("BIND=name or BIND=position");
    assertThatThrownBy(() -> pxf.write(ours + "&BIND=name", "key int, a int", "1\t2\n"))
        .hasMessageContaining("each of its fields needs a column");
  }

  @Test
  void storesTheDatabasesOwnTextUnderTheStockNames() throws IOException {
    pxf.put(
        "s.avsc",
        "{'type':'record','name':'r','fields':[{'name':'l','type':'string'},{'name':'t','type':'string'},{'name':'grid','type':{'type':'array','items':{'type':'array','items':'string'}}}]}");
    pxf.write(
        "out?PROFILE=avro&SCHEMA=s.avsc",
        "l int[], t timestamptz, grid text[]",
        "{1,2}\t02/01/2020 03:04:05 CET\t{{\"}\",b},{c,d}}\n");
    assertThat(written())
        .isEqualTo(
            "{\"l\": \"{1,2}\", \"t\": \"02/01/2020 03:04:05 CET\", \"grid\": [[\"}\", \"b\"],"
                + " [\"c\", \"d\"]]}");
    pxf.write("out?PROFILE=avro", "n numeric[], t text[]", "{1.0,2.0}\t{a}\n");
    assertThat(pxf.read("out?PROFILE=avro", "n text, t text")).containsExactly("{1.0,2.0}|[a]");
    pxf.write("json?PROFILE=json", "t timestamptz, c char(3)", "2020-01-02 03:04:05+01\ta  \n");
    assertThat(pxf.base.resolve("json/part_1_0.jsonl"))
        .hasContent("{\"t\":\"2020-01-02 03:04:05+01\",\"c\":\"a  \"}");
  }

  @Test
  void readsBackWhatItWroteUnderARootByTheStockName() throws IOException {
    pxf.write("out?PROFILE=json&ROOT=records", "n int", "1\n2\n3\n");
    assertThat(pxf.read("out?PROFILE=json&ROOT=records", "n int")).containsExactly("1", "2", "3");
    assertThat(pxf.read("out?PROFILE=json&IDENTIFIER=n", "n int")).containsExactly("1", "2", "3");
    assertThat(pxf.read("out?PROFILE=json&ROOT=records", "\"records[1]\" text"))
        .containsExactly("{\"n\":2}");
  }

  @Test
  void splitsAnArrayOfBoxesAtItsOwnDelimiter() throws IOException {
    pxf.write("out?PROFILE=propolis:avro", "b box[]", "{(1,1),(0,0);(2,2),(1,1)}\n");
    assertThat(written()).isEqualTo("{\"b\": [\"(1,1),(0,0)\", \"(2,2),(1,1)\"]}");
  }

  @ParameterizedTest
  @CsvSource({
    "float8, 0.3, 0.300000000000000044, 0.30000000000000004",
    "float8[], {0.3}, {0.30000000000000004}, [0.30000000000000004]",
    "real, 0.1, 0.100000001, 0.1",
    "float8, 1e+23, 0.5, 0.5"
  })
  void refusesAFloatThatTheDatabaseMayHaveRounded(
      String type, String rounded, String exact, String stored) throws IOException {
    assertThatThrownBy(() -> pxf.write("out?PROFILE=propolis:avro", "f " + type, rounded + "\n"))
        .hasMessageContaining("SET extra_float_digits=3");
    FileUtil.fullyDelete(pxf.base.resolve("out").toFile());
    pxf.write("out?PROFILE=propolis:avro", "f " + type, exact + "\n");
    assertThat(written()).isEqualTo("{\"f\": " + stored + "}");
    pxf.write("out?PROFILE=propolis:avro&SHORT_FLOATS=true", "f " + type, rounded + "\n");
    assertThat(pxf.visible("out")).hasSize(1);
  }
}
