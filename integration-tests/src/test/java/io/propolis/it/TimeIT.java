package io.propolis.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;

/** Every host runs in Los Angeles. */
class TimeIT {
  private static final List<String> TIMES =
      List.of(
          "0001-01-03 00:00:00",
          "1500-06-01 12:00:00",
          "1850-01-01 00:00:00.5",
          "1969-12-31 23:59:59.999",
          "2021-07-01 12:00:00",
          "9999-12-30 23:59:59");
  private static final List<String> ROWS =
      TIMES.stream().map(time -> time.substring(0, 10) + "\t" + time).toList();
  private static final String VALUES =
      " SELECT CAST(substr(t, 1, 10) AS DATE), CAST(t AS TIMESTAMP) FROM (SELECT explode(array('"
          + String.join("','", TIMES)
          + "')) t) times";

  /**
   * Each host writes with its own Avro writer, and with both of ours, into a partition for each.
   */
  @BeforeAll
  static void write() {
    Host.selected()
        .forEach(
            host -> {
              for (String format : List.of("stock", "avro", "json")) {
                String storage =
                    !format.equals("stock")
                        ? "STORED AS PROPOLIS_" + format.toUpperCase(Locale.ROOT)
                        : host.isHive() ? "STORED AS AVRO" : "USING avro";
                host.run(
                    "CREATE EXTERNAL TABLE times_%s (d DATE, t TIMESTAMP) %s LOCATION '/times/%1$s/writer=%s'"
                        .formatted(format, storage, host));
                host.with(
                    () -> host.run("INSERT INTO times_" + format + VALUES),
                    host.isHive()
                        ? "hive.vectorized.execution.enabled=false"
                        : "spark.sql.avro.datetimeRebaseModeInWrite=CORRECTED");
              }
            });
  }

  @OnEveryHost
  void readsWhatEveryHostInserted(Host host) {
    for (String format : List.of("stock", "avro", "json")) {
      String table = "everyones_" + format;
      host.run(
          "CREATE EXTERNAL TABLE %s (d DATE, t TIMESTAMP) PARTITIONED BY (writer STRING) STORED AS PROPOLIS_%s LOCATION '/times/%s'"
              .formatted(table, format.equals("json") ? "JSON" : "AVRO", format));
      host.run(
          "ALTER TABLE "
              + table
              + " ADD"
              + Host.selected()
                  .map(writer -> " PARTITION (writer='" + writer + "')")
                  .collect(joining()));
      if (host == Host.HIVE_3_1) {
        // Hive 2.3 records no calendar. Without Hive 4's settings, its files are read as Hive 3.1
        // itself reads them.
        host.run(
            "SET hive.conf.validation=false; SET hive.avro.proleptic.gregorian.default=false; SET"
                + " hive.avro.timestamp.legacy.conversion.enabled=true");
      }
      assertThat(host.query("SELECT writer, d, t FROM " + table))
          .as(format)
          .containsExactlyInAnyOrderElementsOf(
              Host.selected()
                  .flatMap(writer -> ROWS.stream().map(row -> writer + "\t" + row))
                  .toList());
    }
  }

  @OnEveryHost
  void stockReadsWhatWeWrote(Host host) {
    host.run(
        "CREATE EXTERNAL TABLE ours_by_stock (d DATE, t TIMESTAMP) STORED AS AVRO LOCATION '/times/avro/writer=%s'"
            .formatted(host));
    assertThat(host.run("SELECT * FROM ours_by_stock")).containsExactlyInAnyOrderElementsOf(ROWS);
  }

  @OnEveryHost
  void keepsAnInstantAsTheHostCanAndAWallClockAsWritten(Host host) throws IOException {
    Hdfs.write(
        host.folder("zones") + "/f",
        "{'instant':'2021-01-01T00:00:00Z','gap':'2021-03-14 02:30:00'}");
    host.run(
        "CREATE EXTERNAL TABLE zones (instant TIMESTAMP, gap TIMESTAMP) STORED AS PROPOLIS_JSON LOCATION '%s' TBLPROPERTIES ('propolis.invalid'='null')"
            .formatted(host.folder("zones")));
    assertThat(host.query("SELECT * FROM zones"))
        .containsExactly(
            host.isHive3OrLater()
                ? "2021-01-01 00:00:00\t2021-03-14 02:30:00"
                : "2020-12-31 16:00:00\tNULL");
  }
}
