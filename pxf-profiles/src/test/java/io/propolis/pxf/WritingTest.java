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
import java.util.Objects;
import java.util.stream.Stream;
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

  private static Wire text(String ddl) {
    return new DelimitedWire(false, '\t', '"', '\\', "\\N", "\n", Pxf.columns(ddl).size(), UTF_8);
  }

  private List<String> names() {
    return Stream.of(
            Objects.requireNonNullElse(pxf.base.resolve("out").toFile().list(), new String[0]))
        .filter(name -> !name.endsWith(".crc"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "avro, part.avro",
    "avro&COMPRESSION_CODEC=zstandard, part.avro",
    "json, part.jsonl",
    "json&ROOT=all&COMPRESSION_CODEC=gzip, part.json.gz"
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
      assertThat(names()).containsExactly(name);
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
        text(columns),
        "1.50\t2020-01-02\t2020-01-02 03:04:05\t2020-01-02 03:04:05+01\n".getBytes(UTF_8));
    try (DataFileStream<GenericRecord> file =
        new DataFileStream<>(
            Files.newInputStream(pxf.base.resolve("out/part.avro")), new GenericDatumReader<>())) {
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
                    text("c " + type),
                    ("\\N\n" + value + "\n").getBytes(UTF_8)))
        .hasMessageContaining(message);
    assertThat(names()).isEmpty();
  }

  @Test
  void leavesNoFileIfTheStreamEndsInsideARow() throws IOException {
    pxf.put("in", "{'n':1}{'n':2}");
    for (Wire wire : List.of(Pxf.binary("n int"), text("n int"))) {
      byte[] whole = pxf.send("in?PROFILE=propolis:json", "n int", wire);
      assertThatThrownBy(
              () ->
                  pxf.write(
                      "out?PROFILE=propolis:json",
                      "n int",
                      wire,
                      Arrays.copyOf(whole, whole.length - 1)))
          .isInstanceOf(IOException.class);
      assertThat(names()).isEmpty();
    }
  }
}
