package io.propolis.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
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
      // Hive 2.3's own writer names no calendar.
      host.run("ALTER TABLE " + table + " SET TBLPROPERTIES ('propolis.calendar'='hybrid')");
      if (host == Host.HIVE_3_1) {
        // Nor its rules for zones before 1900, for which Hive 3.1 lacks this setting.
        host.run(
            "SET hive.conf.validation=false; SET"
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

  @OnEveryHost
  void readsAnOldDayOnlyOnceACalendarIsNamed(Host host) throws IOException {
    Hdfs.write(
        host.folder("old_days") + "/f",
        AvroFiles.write(
            "{'name':'d','type':{'type':'int','logicalType':'date'}}",
            "{'d':-719162}",
            "{'d':-719164}"));
    Hdfs.write(
        host.folder("old_days") + "/g",
        AvroFiles.write(
            "{'name':'d','type':{'type':'int','logicalType':'date'}}",
            "{'d':" + LocalDate.of(1500, 6, 11).toEpochDay() + "}"));
    host.run(
        "CREATE EXTERNAL TABLE old_days (d DATE) STORED AS PROPOLIS_AVRO LOCATION '%s' TBLPROPERTIES ('propolis.invalid'='null')"
            .formatted(host.folder("old_days")));
    Supplier<List<String>> days = () -> host.query("SELECT d FROM old_days");
    assertThat(days.get()).containsExactly("0001-01-01", "0001-01-01", "NULL");
    if (host.isHive4()) {
      String setting = "hive.avro.proleptic.gregorian.default";
      assertThat(host.with(days, setting + "=true")).contains("1500-06-11");
      assertThat(host.with(days, setting + "=false")).contains("1500-06-01");
      host.run("RESET " + setting);
      assertThat(days.get()).contains("NULL");
    }
    host.run("ALTER TABLE old_days SET TBLPROPERTIES ('propolis.calendar'='hybrid')");
    assertThat(days.get()).containsExactly("0001-01-01", "0001-01-03", "1500-06-01");
  }

  @OnEveryHost
  void failsOnANumberWithNoUnitWhateverThePolicy(Host host) throws IOException {
    Hdfs.write(host.folder("units") + "/f", "{'n':1,'s':{'d':631152000000}}");
    host.run(
        "CREATE EXTERNAL TABLE units (n INT, s STRUCT<d:DATE>) STORED AS PROPOLIS_JSON LOCATION '%s' TBLPROPERTIES ('propolis.invalid'='null')"
            .formatted(host.folder("units")));
    assertThat(host.query("SELECT n FROM units")).containsExactly("1");
    assertThat(host.inEveryMode(() -> host.failure("SELECT s.d FROM units")))
        .allSatisfy(
            message -> assertThat(message).contains("'propolis.time.formats.s.d'='millis'"));
    host.run("ALTER TABLE units SET TBLPROPERTIES ('propolis.time.formats.s.d'='millis')");
    assertThat(host.query("SELECT s.d FROM units")).containsExactly("1990-01-01");
  }
}
