package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PxfIT {
  static final String ADDING = "pxf-profiles.xml";
  static final String REPLACING = "pxf-profiles-replacing.xml";
  private static final Path EXAMPLES = Project.ROOT.resolve("examples");

  static Greenplum withMetastore(Host host, String flavour, String profiles) throws IOException {
    Greenplum database = new Greenplum(flavour, profiles);
    database.server.put("hive.metastore.uris", host.metastoreUri());
    return database;
  }

  @OnEveryHost(except = Host.SPARK)
  void readsTheFourExampleTablesOnBothFlavours(Host host) throws Exception {
    host.run(
        "DROP TABLE IF EXISTS doctors;"
            + Files.readString(EXAMPLES.resolve("doctors.sql"))
                .replace("${dir}", EXAMPLES.toString())
                .replaceAll("(?s)SELECT.*", ""));
    Hdfs.write("/data/doctors.avro", Files.readAllBytes(EXAMPLES.resolve("doctors.avro")));
    List<String> doctors =
        Files.readAllLines(EXAMPLES.resolve("doctors.out")).subList(0, 11).stream()
            .map(row -> row.replace('\t', '|'))
            .sorted()
            .toList();
    List<MatchResult> tables =
        Pattern.compile("TABLE \\w+ \\((.*)\\)\\s+LOCATION \\('(.*?)'")
            .matcher(Files.readString(EXAMPLES.resolve("doctors.greenplum.sql")))
            .results()
            .toList();
    assertThat(tables).hasSize(4);
    for (String flavour : List.of("greenplum", "cloudberry")) {
      for (MatchResult table : tables) {
        Greenplum database =
            withMetastore(host, flavour, table.group(2).contains("propolis:") ? ADDING : REPLACING);
        List<String> expected =
            table.group(1).contains("extra_field")
                ? doctors
                : doctors.stream().map(row -> row.substring(0, row.lastIndexOf('|'))).toList();
        assertThat(database.select(table.group(2), table.group(1))).isEqualTo(expected);
        assertThat(database.select(table.group(2) + "&ROUTE=fields", table.group(1)))
            .isEqualTo(expected);
      }
    }
    host.run("DROP TABLE doctors");
  }

  @Test
  void readsPartitionsOfEveryFormatAndPrunesThemOnlyOnRequest() throws Exception {
    Host host = Host.HIVE_4_1;
    List<String> formats =
        List.of(
            "TEXTFILE",
            "SEQUENCEFILE",
            "RCFILE",
            "PARQUET",
            "AVRO",
            "JSONFILE",
            "PROPOLIS_AVRO",
            "PROPOLIS_JSON",
            "ORC");
    host.run(
        "CREATE DATABASE shop; CREATE EXTERNAL TABLE shop.mixed (n INT, price DECIMAL(5,2), day"
            + " DATE, s STRUCT<a:STRING,l:ARRAY<INT>>) PARTITIONED BY (p INT)");
    List<String> expected = new ArrayList<>();
    for (int p = 0; p < formats.size(); p++) {
      boolean last = p == formats.size() - 1;
      host.run(
          "ALTER TABLE shop.mixed SET FILEFORMAT %s; INSERT INTO shop.mixed PARTITION (p) SELECT %d, 1.5, DATE '2021-03-04', named_struct('a', 'é', 'l', array(1)), %s"
              .formatted(formats.get(p), p, last ? "CAST(NULL AS INT)" : p));
      expected.add(p + "|" + (last ? "null" : p) + "|1.50|2021-03-04|{\"a\":\"é\",\"l\":[1]}");
    }
    Greenplum database = withMetastore(host, "greenplum", REPLACING);
    String location = "pxf://shop.mixed?PROFILE=propolis:hive";
    String columns = "n int, p int, price numeric(9,2), day date, s json";
    database.headers.putAll(Map.of("FILTER", "a1c23s1d6o2a1o8l1", "ATTRS-PROJ-IDX", "0,1"));
    assertThat(database.select(location, columns)).isEqualTo(expected);
    assertThat(database.select(location + "&PUSHDOWN=true", columns))
        .containsExactly("7|7|null|null|null", "8|null|null|null|null");
    assertThat(database.select(location + "&PARTITIONS=p=4", columns))
        .containsExactly(expected.get(4));
    database.headers.put("FILTER", "a1c23s1d6o2l0");
    assertThat(database.select(location + "&PUSHDOWN=true", columns))
        .isEqualTo(
            expected.stream()
                .map(row -> row.substring(0, row.indexOf("|1.50")) + "|null|null|null")
                .toList());
    database.headers.clear();
    assertThat(database.select("pxf://shop.mixed?PROFILE=hive&MAPKEY_DELIM==", "s text"))
        .containsOnly("{\"a\"=\"\\u00E9\",\"l\"=[1]}");
    assertThatThrownBy(() -> database.select(location, "prise int"))
        .hasMessageContaining("Did you mean price?");
  }

  @Test
  void readsOpenXTablesAndTextWithHeadersAndRefusesWhatOnlyHiveCanRead() throws Exception {
    Host host = Host.HIVE_4_1;
    Hdfs.write("/pxf/openx/f", "{'the key':1}\n{'the key':\n");
    Hdfs.write("/pxf/titled/f", "title\n" + "1\n".repeat(200) + "total\n");
    host.run(
        """
        CREATE EXTERNAL TABLE openx (n INT) LOCATION '/pxf/openx';
        ALTER TABLE openx SET SERDEPROPERTIES ('mapping.n'='the key', 'ignore.malformed.json'='true');
        CREATE EXTERNAL TABLE titled (n INT) LOCATION '/pxf/titled' TBLPROPERTIES ('skip.header.line.count'='1', 'skip.footer.line.count'='1');
        CREATE VIEW a_view AS SELECT * FROM titled;
        CREATE TABLE acid (n INT) STORED AS ORC\
        """);
    host.editMetastore(
        "UPDATE SERDES SET SLIB = 'org.openx.data.jsonserde.JsonSerDe' WHERE SERDE_ID = (SELECT"
            + " SERDE_ID FROM SDS NATURAL JOIN TBLS WHERE TBL_NAME = 'openx')");
    host.editMetastore(
        "INSERT INTO TABLE_PARAMS (TBL_ID, PARAM_KEY, PARAM_VALUE) SELECT TBL_ID, 'transactional',"
            + " 'true' FROM TBLS WHERE TBL_NAME = 'acid'");
    Greenplum database = withMetastore(host, "cloudberry", ADDING);
    assertThat(database.select("pxf://openx?PROFILE=propolis:hive", "n int"))
        .containsExactly("1", "null");
    assertThat(database.select("pxf://titled?PROFILE=propolis:hive", "n int"))
        .hasSize(200)
        .containsOnly("1");
    Map.of("a_view", "is a view", "acid", "is transactional", "absent", "has no table")
        .forEach(
            (table, reason) ->
                assertThatThrownBy(
                        () -> database.select("pxf://" + table + "?PROFILE=propolis:hive", "n int"))
                    .hasMessageContaining(reason));
  }

  @Test
  void ranksTableSerDeAndPartitionPropertiesAsHiveDoes() throws Exception {
    Host host = Host.HIVE_4_1;
    Hdfs.write("/pxf/delimited/f", "a,b:c\n");
    host.run(
        """
        CREATE EXTERNAL TABLE delimited (s STRING, t STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/pxf/delimited';
        ALTER TABLE delimited SET TBLPROPERTIES ('field.delim'=':');
        CREATE EXTERNAL TABLE delimited_parts (s STRING, t STRING) PARTITIONED BY (p INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
        ALTER TABLE delimited_parts ADD PARTITION (p=1) LOCATION '/pxf/delimited';
        ALTER TABLE delimited_parts SET TBLPROPERTIES ('field.delim'=':')\
        """);
    Greenplum database = withMetastore(host, "greenplum", ADDING);
    for (Map.Entry<String, String> table :
        Map.of("delimited", "a,b", "delimited_parts", "a").entrySet()) {
      assertThat(database.select("pxf://" + table.getKey() + "?PROFILE=propolis:hive", "s text"))
          .containsExactly(table.getValue())
          .isEqualTo(host.run("SELECT s FROM " + table.getKey()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"greenplum", "cloudberry"})
  void sendsEachRowOnceAndBadOnesAsErrorsByEveryRoute(String flavour) throws Exception {
    Hdfs.write(
        "/pxf/base/json/f",
        IntStream.range(100, 200).mapToObj(n -> "{'n':" + n + ",'t':'é'}\n").collect(joining())
            + "{'n':'plum'}\n{'n':1,'t':'日'}");
    Greenplum database = new Greenplum(flavour, ADDING);
    database.server.put("pxf.fs.basePath", "/pxf/base");
    database.headers.put("DATABASE-ENCODING", "LATIN1");
    for (String route : List.of("chunks", "fields")) {
      List<String> rows =
          database.select("pxf://json?PROFILE=propolis:json&ROUTE=" + route, "n int, t text");
      assertThat(rows.subList(0, 100))
          .isEqualTo(IntStream.range(100, 200).mapToObj(n -> n + "|é").toList());
      assertThat(rows.subList(100, rows.size()))
          .satisfiesExactly(
              row -> assertThat(row).matches("error: .*json/f, byte \\d+: column n: \"plum\".*"),
              row -> assertThat(row).contains("ISO-8859-1 does not have"));
    }
    database.headers.putAll(
        Map.of("DATABASE-ENCODING", "UTF8", "FORMAT", "TEXT", "OPTIONS-FORMAT", "csv"));
    assertThat(database.select("pxf://json?PROFILE=propolis:json", "n int, t text"))
        .hasSize(102)
        .contains("100,é", "1,日")
        .anyMatch(row -> row.matches(",,.*record: .*plum.*PXFERRMSG> .*"));
    assertThatThrownBy(() -> database.select("pxf://../openx?PROFILE=propolis:json", "n int"))
        .hasMessageContaining("not allowed");
  }

  @ParameterizedTest
  @CsvSource({"greenplum, avro", "cloudberry, json"})
  void keepsTwoInsertsOfOneTransactionAndNothingOfAnAbortedOne(String flavour, String format)
      throws Exception {
    Greenplum database = new Greenplum(flavour, ADDING);
    database.headers.putAll(Map.of("FORMAT", "TEXT", "OPTIONS-FORMAT", "csv"));
    String location = "pxf://pxf/written/" + format + "?PROFILE=propolis:" + format;
    for (int statement = 1; statement <= 2; statement++) {
      database.headers.put("COMMAND-COUNT", "" + statement);
      database.insert(
          location, "n int", new ByteArrayInputStream((statement + "\n").getBytes(UTF_8)));
    }
    database.headers.put("COMMAND-COUNT", "3");
    InputStream aborted = InputStream.nullInputStream();
    aborted.close();
    assertThatThrownBy(
            () ->
                database.insert(
                    location,
                    "n int",
                    new SequenceInputStream(
                        new ByteArrayInputStream("3\n".getBytes(UTF_8)), aborted)))
        .isInstanceOf(IOException.class);
    assertThat(database.select(location, "n int")).containsExactly("1", "2");
    assertThat(Hdfs.read("/pxf/written/" + format)).hasSize(2);
  }

  @Test
  void handsTheAgentSingleRowsToSampleFrom() throws Exception {
    Hdfs.write("/pxf/sampled/f", "{'t':'a\\nb'}\n{'t':'c'}\n");
    Greenplum database = new Greenplum("greenplum", ADDING);
    String location =
        "pxf://pxf/sampled?PROFILE=propolis:json&STATS_SAMPLE_RATIO=0.5&STATS_MAX_FRAGMENTS=1";
    assertThat(database.select(location, "t text")).containsExactly("a\nb", "c");
    database.headers.putAll(Map.of("FORMAT", "TEXT", "OPTIONS-FORMAT", "csv"));
    assertThat(database.select(location, "t text")).containsExactly("\"a", "b\"", "c");
  }

  @Test
  void logsWhatAPolicyPassedOver() throws Exception {
    Hdfs.write("/pxf/skipped/f", "{'n':1}\n{'n':\n{'n':\n");
    Greenplum database = new Greenplum("greenplum", ADDING);
    assertThat(
            database.logOf(
                () ->
                    database.select(
                        "pxf://pxf/skipped?PROFILE=propolis:json&MALFORMED=skip", "n int")))
        .contains("MALFORMED_ROWS_SKIPPED=2", "skipped/f, byte");
  }
}
