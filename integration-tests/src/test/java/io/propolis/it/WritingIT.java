package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericRecord;

class WritingIT {
  private static final String VALUES =
      """
      SELECT true b, CAST(-128 AS TINYINT) i1, CAST(32767 AS SMALLINT) i2, 7 i4, 9223372036854775807L i8, CAST(0.1 AS FLOAT) f, CAST('NaN' AS DOUBLE) nan,
        CAST('-Infinity' AS DOUBLE) inf, CAST('-1.50' AS DECIMAL(5,2)) d, CAST('12345678901234567890.123456789012345678' AS DECIMAL(38,18)) wide, 'é "日本"\\\\' s,
        CAST('kiln' AS VARCHAR(6)) v, CAST('abc' AS CHAR(3)) c, unhex('00FF') bin, DATE '2021-03-04' dt, TIMESTAMP '2021-11-07 01:30:00.123' ts,
        array(1, CAST(NULL AS INT)) l, map('k', array('x')) m, named_struct('a', 1, 'b', named_struct('c', 'y')) st, CAST(NULL AS STRING) nothing\
      """;
  private static final String SHOW =
      "SELECT b, i1, i2, i4, i8, f, nan, inf, d, wide, s, v, c, hex(bin), dt, ts, l, m, st, nothing"
          + " FROM ";
  private static final String SHOWN =
      String.join(
          "\t",
          "true",
          "-128",
          "32767",
          "7",
          "9223372036854775807",
          "0.1",
          "NaN",
          "-Infinity",
          "-1.50",
          "12345678901234567890.123456789012345678",
          "é \"日本\"\\",
          "kiln",
          "abc",
          "00FF",
          "2021-03-04",
          "2021-11-07 01:30:00.123",
          "[1,null]",
          "{\"k\":[\"x\"]}",
          "{\"a\":1,\"b\":{\"c\":\"y\"}}",
          "NULL");
  private static final String COLUMNS =
      "b BOOLEAN, i1 INT, i2 INT, i4 INT, i8 BIGINT, f FLOAT, nan DOUBLE, inf DOUBLE, d"
          + " DECIMAL(5,2), wide DECIMAL(38,18), s STRING, v VARCHAR(6), c CHAR(3), bin BINARY, dt"
          + " DATE, ts TIMESTAMP, l ARRAY<INT>, m MAP<STRING,ARRAY<STRING>>, st"
          + " STRUCT<a:INT,b:STRUCT<c:STRING>>, nothing STRING";

  @OnEveryHost
  void everyTypeMakesTheRoundTripAndStockReadersAgree(Host host) throws IOException {
    for (String format : List.of("JSON", "AVRO")) {
      host.run(
          "CREATE TABLE all_%s STORED AS PROPOLIS_%1$s LOCATION '%s' AS %s"
              .formatted(format, host.folder("all_" + format), VALUES));
      assertThat(host.query(SHOW + "all_" + format)).containsExactly(SHOWN);
    }
    // Spark makes strings of what is cast to char or varchar.
    host.run(
        "CREATE EXTERNAL TABLE stock_avro (%s) STORED AS AVRO LOCATION '%s'"
            .formatted(
                host.isHive() ? COLUMNS : COLUMNS.replaceAll("(VAR)?CHAR\\(.\\)", "STRING"),
                host.folder("all_AVRO")));
    assertThat(host.run(SHOW + "stock_avro")).containsExactly(SHOWN);
    try (DataFileStream<GenericRecord> file =
        AvroFiles.open(Hdfs.read(host.folder("all_AVRO")).values().iterator().next())) {
      assertThat(file.getMetaKeys())
          .contains("writer.time.zone", "writer.proleptic", "writer.zone.conversion.legacy");
      assertThat(file.next().get("st")).hasToString("{\"a\": 1, \"b\": {\"c\": \"y\"}}");
    }
    if (host.isHive4()) {
      host.run(
          "CREATE EXTERNAL TABLE stock_json (%s) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe' LOCATION '%s'"
              .formatted(COLUMNS, host.folder("all_JSON")));
      // Hive's reader takes a decimal through a double, and guesses whether binary is base64.
      String exact =
          "SELECT b, i1, i2, i4, i8, f, nan, inf, d, s, v, c, dt, ts, l, m, st, nothing FROM ";
      assertThat(host.run(exact + "stock_json")).isEqualTo(host.run(exact + "all_json"));
    }
  }

  @OnEveryHost(except = Host.SPARK)
  void unionsAndInstantsMakeTheRoundTrip(Host host) {
    for (String format : List.of("JSON", "AVRO")) {
      host.run(
          "CREATE TABLE union_%s (u UNIONTYPE<INT,BIGINT,STRING>) STORED AS PROPOLIS_%1$s; INSERT INTO union_%1$s SELECT create_union(tag, 5, 6L, '7') FROM (SELECT explode(array(0, 1, 2)) tag) t"
              .formatted(format));
      assertThat(host.query("SELECT u FROM union_" + format))
          .containsExactly("{0:5}", "{1:6}", "{2:\"7\"}");
      if (host.isHive3OrLater()) {
        host.run(
            "CREATE TABLE instant_%s (t TIMESTAMP WITH LOCAL TIME ZONE) STORED AS PROPOLIS_%1$s; INSERT INTO instant_%1$s SELECT CAST('2021-01-01 00:00:00.5 UTC' AS TIMESTAMP WITH LOCAL TIME ZONE)"
                .formatted(format));
        assertThat(host.query("SELECT t FROM instant_" + format))
            .containsExactly("2020-12-31 16:00:00.5 America/Los_Angeles");
      }
    }
  }

  @OnEveryHost
  void writesDynamicPartitionsWithHivesCompressionSettings(Host host) throws IOException {
    String rows = " PARTITION (p) SELECT n, n % 2 FROM (SELECT explode(array(1, 2, 3)) n) t";
    host.run(
        "CREATE EXTERNAL TABLE packed_json (n INT) PARTITIONED BY (p INT) STORED AS PROPOLIS_JSON LOCATION '%s'"
            .formatted(host.folder("packed_json")));
    host.run(
        "CREATE EXTERNAL TABLE packed_avro (n INT) PARTITIONED BY (p INT) STORED AS PROPOLIS_AVRO LOCATION '%s'"
            .formatted(host.folder("packed_avro")));
    host.with(
        () -> host.run("INSERT INTO packed_json" + rows),
        "hive.exec.compress.output=true",
        "mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec");
    assertThat(Hdfs.read(host.folder("packed_json")).keySet())
        .isNotEmpty()
        .allMatch(name -> name.endsWith(".gz"));
    assertThat(host.query("SELECT * FROM packed_json")).containsExactly("1\t1", "2\t0", "3\t1");

    List<String> codecs = List.of("snappy", "zstandard", "xz", "bzip2", "deflate");
    for (String codec : codecs) {
      host.with(
          () -> host.run("INSERT INTO packed_avro" + rows),
          "hive.exec.compress.output=true",
          "avro.output.codec=" + codec);
    }
    Map<String, Integer> sums = new HashMap<>();
    for (byte[] bytes : Hdfs.read(host.folder("packed_avro")).values()) {
      try (DataFileStream<GenericRecord> file = AvroFiles.open(bytes)) {
        file.forEach(
            record ->
                sums.merge(
                    file.getMetaString("avro.codec"), (Integer) record.get("n"), Integer::sum));
      }
    }
    assertThat(sums)
        .containsOnlyKeys(codecs)
        .allSatisfy((codec, sum) -> assertThat(sum).isEqualTo(6));
    assertThat(host.query("SELECT p, sum(n) FROM packed_avro GROUP BY p"))
        .containsExactly("0\t10", "1\t20");
  }

  @OnEveryHost
  void refusesToWriteWhatWouldNotReadBack(Host host) {
    host.run(
        "CREATE TABLE too_fine (t TIMESTAMP) STORED AS PROPOLIS_AVRO; CREATE TABLE lifted (n INT)"
            + " STORED AS PROPOLIS_JSON TBLPROPERTIES ('propolis.path.n'='$.a.b')");
    assertThat(host.failure("INSERT INTO too_fine SELECT TIMESTAMP '2021-01-01 00:00:00.000001'"))
        .contains("Cannot write column t", "'propolis.write.timestamps'='micros'");
    host.run(
        "ALTER TABLE too_fine SET TBLPROPERTIES ('propolis.write.timestamps'='micros'); INSERT INTO"
            + " too_fine SELECT TIMESTAMP '2021-01-01 00:00:00.000001'");
    assertThat(host.query("SELECT t FROM too_fine")).containsExactly("2021-01-01 00:00:00.000001");
    assertThat(host.failure("INSERT INTO lifted SELECT 1"))
        .contains("Cannot write to a table with");
  }
}
