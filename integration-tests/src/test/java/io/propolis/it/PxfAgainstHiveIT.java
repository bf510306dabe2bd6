package io.propolis.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the profiles against Hive's own answers. Hive is in Los Angeles, and the agent in Oslo. */
class PxfAgainstHiveIT {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final List<String> FORMATS =
      List.of(
          "TEXTFILE",
          "SEQUENCEFILE",
          "RCFILE",
          "ORC",
          "PARQUET",
          "AVRO",
          "JSONFILE",
          "PROPOLIS_AVRO",
          "PROPOLIS_JSON");

  private record Typed(String hive, String greenplum, String value) {}

  /** Oslo skips the first timestamp, and the old ones tell calendars and local mean time apart. */
  private static final List<Typed> TYPES =
      List.of(
          new Typed("BOOLEAN", "bool", "true"),
          new Typed("TINYINT", "int2", "-7"),
          new Typed("SMALLINT", "int2", "300"),
          new Typed("INT", "int", "70000"),
          new Typed("BIGINT", "int8", "9007199254740993"),
          new Typed("FLOAT", "real", "0.1"),
          new Typed("DOUBLE", "float8", "1.5e-7"),
          new Typed("DECIMAL(5,2)", "numeric(5,2)", "1.5"),
          new Typed("DECIMAL(30,11)", "numeric", "45678.00002340089"),
          new Typed("STRING", "text", "'é/x'"),
          new Typed("VARCHAR(5)", "varchar(5)", "'ab'"),
          new Typed("CHAR(2)", "char(2)", "'ab'"),
          new Typed("BINARY", "bytea", "CAST('y?' AS BINARY)"),
          new Typed("DATE", "date", "DATE '2021-03-04'"),
          new Typed("DATE", "date", "DATE '1500-03-01'"),
          new Typed("TIMESTAMP", "timestamp", "TIMESTAMP '2021-03-28 02:30:00.123'"),
          new Typed("TIMESTAMP", "timestamp", "TIMESTAMP '1850-03-01 12:00:00'"),
          new Typed("TIMESTAMP", "timestamp", "TIMESTAMP '1500-03-01 12:00:00'"),
          new Typed("ARRAY<INT>", "json", "array(1, CAST(NULL AS INT))"),
          new Typed("MAP<STRING,ARRAY<DOUBLE>>", "json", "map('k', array(1.5D))"),
          new Typed(
              "ARRAY<STRUCT<a:STRING,d:DATE>>",
              "json",
              "array(named_struct('a', 'x', 'd', DATE '1500-03-01'))"));

  private final Host host = Host.HIVE_4_1;

  private static String each(Function<Integer, String> item) {
    return IntStream.range(0, TYPES.size()).boxed().map(item).collect(joining(", "));
  }

  /** Rows by their values, whatever the spelling of numbers and the order of keys. */
  private static List<List<Object>> values(List<String> rows, String separator) {
    return rows.stream()
        .sorted()
        .map(row -> Stream.of(row.split(separator, -1)).map(PxfAgainstHiveIT::value).toList())
        .toList();
  }

  private static Object value(String text) {
    try {
      return text.equals("NULL") || text.matches("[-0-9.E]+(?<!-..)|null|[\\[{].*")
          ? JSON.readTree(text.replace("NULL", "null"))
          : text;
    } catch (IOException e) {
      return text;
    }
  }

  private List<List<Object>> read(Host from, String location, String columns) throws Exception {
    return values(
        PxfIT.withMetastore(from, "greenplum", PxfIT.ADDING)
            .select("pxf://" + location + "&ROUTE=fields", columns),
        "\\|");
  }

  private void assertAsHive(Host from, String table, String columns) throws Exception {
    assertThat(read(from, table + "?PROFILE=propolis:hive", columns))
        .as(table)
        .isNotEmpty()
        .isEqualTo(values(from.run("SELECT * FROM " + table), "\t"));
  }

  @Test
  void givesEveryTypeOfEveryFormat() throws Exception {
    String columns = each(i -> "c" + i + " " + TYPES.get(i).greenplum);
    for (String format : FORMATS) {
      String table = "typed_" + format.toLowerCase(Locale.ROOT);
      host.run(
          "CREATE EXTERNAL TABLE %s (%s) STORED AS %s LOCATION '/pxf/%1$s'; INSERT INTO %1$s SELECT %s"
              .formatted(
                  table,
                  each(i -> "c" + i + " " + TYPES.get(i).hive),
                  format,
                  each(i -> TYPES.get(i).value)));
      assertAsHive(host, table, columns);
      if (format.matches(".*(AVRO|JSON).*")) {
        assertThat(
                read(
                    host,
                    "pxf/"
                        + table
                        + "?PROFILE=propolis:"
                        + (format.contains("AVRO") ? "avro" : "json"),
                    columns))
            .as("the bare files of " + table)
            .isEqualTo(read(host, table + "?PROFILE=propolis:hive", columns));
      }
    }
  }

  @Test
  void givesUnionsAndInstants() throws Exception {
    for (String format : List.of("TEXTFILE", "PROPOLIS_AVRO", "PROPOLIS_JSON")) {
      String table = "instants_" + format.toLowerCase(Locale.ROOT);
      host.run(
          "CREATE EXTERNAL TABLE %s (t TIMESTAMP WITH LOCAL TIME ZONE, u UNIONTYPE<INT,STRING>) STORED AS %s; INSERT INTO %1$s SELECT CAST('2020-01-02 12:00:00' AS TIMESTAMP WITH LOCAL TIME ZONE), create_union(1, 7, 'x')"
              .formatted(table, format));
      assertThat(read(host, table + "?PROFILE=propolis:hive", "t timestamptz, u text"))
          .as(table)
          .containsExactly(List.of("2020-01-02 20:00:00+00", "x"));
    }
  }

  @Test
  void refusesTheInstantsOfOrc() {
    host.run(
        "CREATE EXTERNAL TABLE instants_orc (t TIMESTAMP WITH LOCAL TIME ZONE) STORED AS ORC;"
            + " INSERT INTO instants_orc VALUES ('2020-01-02 12:00:00')");
    assertThatThrownBy(() -> read(host, "instants_orc?PROFILE=propolis:hive", "t timestamptz"))
        .hasMessageContaining("cannot read the timestamp with local time zone");
  }

  @Test
  void keepsAnAvroInstantInAnArrayTooAndLeavesAWallClockToTheSession() throws Exception {
    Map<String, String> noon =
        Map.of("AVRO", "2020-01-02 20:00:00+00", "ORC", "2020-01-02 12:00:00");
    for (String format : noon.keySet()) {
      host.run(
          "CREATE EXTERNAL TABLE noon_%s (t TIMESTAMP, l ARRAY<TIMESTAMP>) STORED AS %1$s; INSERT INTO noon_%1$s SELECT TIMESTAMP '2020-01-02 12:00:00', array(TIMESTAMP '2020-01-02 12:00:00')"
              .formatted(format));
      assertThat(
              read(
                  host,
                  "noon_" + format + "?PROFILE=propolis:hive",
                  "t timestamptz, l timestamptz[]"))
          .containsExactly(List.of(noon.get(format), "{\"" + noon.get(format) + "\"}"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TEXTFILE",
        "SEQUENCEFILE",
        "RCFILE",
        "ORC",
        "PARQUET",
        "AVRO",
        "PROPOLIS_AVRO",
        "PROPOLIS_JSON"
      })
  void followsAddedWidenedRenamedMovedAndDroppedColumns(String format) throws Exception {
    String table = "changed_" + format.toLowerCase(Locale.ROOT);
    host.run(
        """
        CREATE EXTERNAL TABLE %s (id INT, a STRING, b STRING, f FLOAT, n INT, t TIMESTAMP, s STRUCT<x:INT>) PARTITIONED BY (p INT) STORED AS %s;
        INSERT INTO %1$s PARTITION (p=1) SELECT 1, 'a1', 'b1', 0.5, 5, TIMESTAMP '2021-03-28 02:30:00', named_struct('x', 1)
        """
            .formatted(table, format));
    // Hive itself fails on the changes that a format is spared here, and on any to JSONFILE.
    String cascade = format.equals("PARQUET") ? " CASCADE" : "";
    alter(
        table,
        "ADD COLUMNS (added STRING)",
        "CHANGE id id BIGINT" + cascade,
        "CHANGE f f DOUBLE" + cascade,
        "CHANGE n n " + (format.equals("AVRO") ? "BIGINT" : "DECIMAL(12,2)") + cascade);
    String rest = "f float8, n numeric, t timestamp, s json, added text, p int";
    assertAsHive(host, table, "id int8, a text, b text, " + rest);
    alter(
        table,
        "CHANGE a renamed STRING",
        "CHANGE s s "
            + (format.equals("RCFILE") ? "STRUCT<x:INT>" : "STRUCT<x:BIGINT,y:STRING>")
            + cascade);
    assertAsHive(host, table, "id int8, renamed text, b text, " + rest);
    if (!format.equals("ORC")) {
      alter(table, "CHANGE b b STRING AFTER id");
      assertAsHive(host, table, "id int8, b text, renamed text, " + rest);
    }
    if (!format.matches("RCFILE|ORC|.*AVRO|.*JSON")) {
      alter(table, "REPLACE COLUMNS (id BIGINT, b STRING)" + cascade);
      assertAsHive(host, table, "id int8, b text, p int");
    }
  }

  private void alter(String table, String... changes) {
    String script =
        Stream.of(changes)
            .map(change -> "ALTER TABLE " + table + " " + change)
            .collect(joining(";"));
    host.with(
        () -> host.run(script),
        "metaconf:hive.metastore.disallow.incompatible.col.type.changes=false");
  }

  @OnEveryHost(except = {Host.SPARK, Host.HIVE_4_1_MR})
  void readsOrcAndRcFilesAsThatVersionOfHiveDoes(Host version) throws Exception {
    version.run(
        """
        CREATE EXTERNAL TABLE versioned_orc (a STRING, b STRING) STORED AS ORC;
        INSERT INTO versioned_orc VALUES ('a1', 'b1');
        ALTER TABLE versioned_orc CHANGE a renamed STRING;
        CREATE EXTERNAL TABLE versioned_rc (t TIMESTAMP) STORED AS RCFILE;
        INSERT INTO versioned_rc VALUES ('2020-01-02 03:00:00')
        """);
    assertAsHive(version, "versioned_orc", "renamed text, b text");
    // Hive 2.3 stores an instant, which the agent shows in its own zone.
    assertThat(read(version, "versioned_rc?PROFILE=propolis:hive", "t timestamp"))
        .containsExactly(
            List.of(version.isHive3OrLater() ? "2020-01-02 03:00:00" : "2020-01-02 12:00:00"));
  }

  /** Hive 3.1 refuses to drop a column of Parquet. */
  @OnEveryHost(except = {Host.SPARK, Host.HIVE_4_1_MR, Host.HIVE_3_1})
  void findsParquetColumnsByNameAfterADrop(Host version) throws Exception {
    version.run(
        """
        CREATE EXTERNAL TABLE replaced (id INT, a STRING, b STRING) PARTITIONED BY (p INT) STORED AS PARQUET;
        INSERT INTO replaced PARTITION (p=1) VALUES (1, 'a1', 'b1');
        ALTER TABLE replaced REPLACE COLUMNS (id INT, b STRING) %s
        """
            .formatted(version.isHive4() ? "CASCADE" : ""));
    assertAsHive(version, "replaced", "id int, b text, p int");
  }

  @Test
  void readsTextThatIsNoTimeAsNull() throws Exception {
    Hdfs.write(
        "/pxf/odd_times/f",
        Stream.of(
                "2021-03-04",
                "2021-3-4 5:6:7",
                "2021-03-04T05:06:07",
                "2021-03-04T05:06:07Z",
                "2021-03-04 05:06",
                "2021-02-30 01:01:01",
                "20210304",
                "2021-03-04x")
            .map(text -> text + "\1" + text + "\1" + text + "\n")
            .collect(joining()));
    host.run(
        "CREATE EXTERNAL TABLE odd_times (s STRING, d DATE, t TIMESTAMP) LOCATION"
            + " '/pxf/odd_times'");
    assertThat(read(host, "odd_times?PROFILE=propolis:hive", "s text, d date, t timestamp"))
        .containsExactlyInAnyOrderElementsOf(values(host.run("SELECT * FROM odd_times"), "\t"));
  }

  @Test
  void asksForTheCalendarOfOldDatesInAnAvroTableOfHive2() throws Exception {
    Hdfs.write(
        "/pxf/old_dates/f",
        AvroFiles.write(
            "{'name':'d','type':{'type':'int','logicalType':'date'}}",
            "{'d':-171595}",
            "{'d':-719164}"));
    host.run("CREATE EXTERNAL TABLE old_dates (d DATE) STORED AS AVRO LOCATION '/pxf/old_dates'");
    Greenplum database = PxfIT.withMetastore(host, "greenplum", PxfIT.REPLACING);
    assertThat(database.select("pxf://old_dates?PROFILE=propolis:hive", "d date"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("0001-01-01"),
            row -> assertThat(row).contains("propolis.calendar"));
    for (String location : List.of("propolis:hive&CALENDAR=hybrid", "hive")) {
      assertThat(database.select("pxf://old_dates?PROFILE=" + location, "d date"))
          .containsExactly("0001-01-01", "1500-03-01");
    }
  }

  @Test
  void printsValuesAsTheStockProfileDoesUnderItsNames() throws Exception {
    host.run(
        """
        CREATE EXTERNAL TABLE printed (n DECIMAL(20,15), t TIMESTAMP, s STRING, m MAP<STRING,INT>) STORED AS ORC;
        INSERT INTO printed SELECT 45678.00002340089, TIMESTAMP '2020-01-02 03:04:05.123456789', '01/02/2020', map('k', 1)
        """);
    for (String name : List.of("hive", "hive:orc")) {
      assertThat(
              PxfIT.withMetastore(host, "greenplum", PxfIT.REPLACING)
                  .select("pxf://printed?PROFILE=" + name, "n numeric, t date, s date, m text"))
          .containsExactly("45678.00002340089|2020-01-02 03:04:05.123456789|01/02/2020|{\"k\":1}");
    }
  }

  @Test
  void refusesATableThatOnlySparkCanRead() {
    host.run(
        "CREATE EXTERNAL TABLE of_spark (col ARRAY<STRING>) STORED AS SEQUENCEFILE LOCATION"
            + " '/pxf/of_spark-__PLACEHOLDER__' TBLPROPERTIES"
            + " ('spark.sql.sources.provider'='json')");
    assertThatThrownBy(() -> read(host, "of_spark?PROFILE=propolis:hive", "n int"))
        .hasMessageContaining("made by Spark with USING json");
  }
}
