package io.propolis.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** HiveServer2 with Tez on YARN, and then with LLAP. */
class PlainClusterIT {
  private final Host host = Host.CLUSTER;

  @ParameterizedTest
  @ValueSource(strings = {"orders", "containers", "doctors"})
  void runsTheExample(String name) throws IOException {
    ExamplesIT.assertGivesItsOutput(host, name);
  }

  @Test
  void readsOldPartitionsInAParquetTable() {
    Migrations.readsOldPartitionsInAParquetTable(host);
  }

  @Test
  void changesNoValueAtAnyStepOfMovingAnAvroTable() throws IOException {
    Migrations.changesNoValueAtAnyStepOfMovingAnAvroTable(host);
  }

  @Test
  void keepsPropertiesThroughLoadDataAndLike() throws IOException {
    Migrations.keepsPropertiesThroughLoadDataAndLike(host);
  }

  @Test
  void refusesToChangeColumnsThatASchemaGives() {
    Migrations.refusesToChangeColumnsThatASchemaGives(host);
  }

  @Test
  void refusesWhatCompactionWouldErase() {
    Migrations.refusesWhatCompactionWouldErase(host);
  }

  @Test
  void createsBucketedTablesAndImportsThem() {
    Migrations.createsBucketedTablesAndImportsThem(host);
  }

  @Test
  void infersColumnsLikeAFile() throws IOException {
    Migrations.infersColumnsLikeAFile(host);
  }

  @Test
  void passesTheManualsCheckOfAnInstallation() throws IOException {
    String script =
        Files.readString(Project.ROOT.resolve("docs/install.md"))
            .replaceFirst(
                "(?s).*?```sql\\s+(CREATE TEMPORARY EXTERNAL TABLE propolis_check.*?)```.*", "$1");
    assertThat(host.run(script))
        .anyMatch(line -> line.contains("Execution mode: vectorized"))
        .endsWith("42");
    assertThat(Cluster.log("hiveserver2")).doesNotContain("row by row");
  }

  @Test
  void showsAClientTheCauseOfABadValue() throws IOException {
    Hdfs.write("/bad/f", "{'id':'plum'}\n");
    for (String storage :
        List.of("STORED AS PROPOLIS_JSON", "ROW FORMAT SERDE 'io.propolis.json.JsonSerDe'")) {
      host.run(
          "DROP TABLE IF EXISTS bad; CREATE EXTERNAL TABLE bad (id INT) "
              + storage
              + " LOCATION '/bad'");
      for (String query :
          List.of(
              "SELECT * FROM bad",
              "SELECT id + 1 FROM bad WHERE id > 0",
              "SELECT sum(id) FROM bad")) {
        assertThat(host.failure(query))
            .as(query)
            .contains("column id: \"plum\" does not fit int", "propolis.invalid");
      }
    }
  }

  @Test
  void runsBothFormatsAndPermanentFunctionsInLlap() throws IOException {
    host.run(Project.functions().replace("CREATE TEMPORARY FUNCTION", "CREATE FUNCTION"));
    for (String format : List.of("JSON", "AVRO")) {
      Host.LLAP.run(
          "CREATE EXTERNAL TABLE in_llap_%s (n INT) STORED AS PROPOLIS_%1$s; INSERT INTO in_llap_%1$s VALUES (1), (2)"
              .formatted(format));
      assertThat(
              Host.LLAP.run(
                  "SELECT sum(n), max(avro_to_json(to_avro(named_struct('n', n)))) FROM in_llap_"
                      + format))
          .containsExactly("3\t{\"n\":2}");
    }
    assertThat(Host.LLAP.run("EXPLAIN SELECT sum(n) FROM in_llap_json"))
        .anyMatch(line -> line.contains("vectorized, llap"));
  }

  @Test
  void getsNoStaleValuesFromLlapsCacheOfText() throws IOException {
    Hdfs.write("/cached/f", "{'a':1,'b':2,'unread':'plum'}\n");
    Host.LLAP.run(
        "CREATE EXTERNAL TABLE cached (v INT, unread INT) ROW FORMAT SERDE"
            + " 'io.propolis.json.JsonSerDe' LOCATION '/cached'");
    for (Map.Entry<String, String> step : List.of(Map.entry("a", "1"), Map.entry("b", "2"))) {
      Host.LLAP.run(
          "ALTER TABLE cached SET SERDEPROPERTIES ('propolis.path.v'='$." + step.getKey() + "')");
      assertThat(Host.LLAP.run("SELECT sum(v) FROM cached")).containsExactly(step.getValue());
    }
  }

  /** The metastore gives no more than 50 at once. */
  @Test
  void listsPartitionsForPxfInPages() throws Exception {
    for (int p = 0; p < 120; p++) {
      Hdfs.write("/paged/p=" + p + "/f", "{'n':1}");
    }
    host.run(
        "CREATE EXTERNAL TABLE paged (n INT) PARTITIONED BY (p INT) STORED AS PROPOLIS_JSON"
            + " LOCATION '/paged'");
    for (int first = 0; first < 120; first += 40) {
      host.run(
          IntStream.range(first, first + 40)
              .mapToObj(p -> "PARTITION (p=" + p + ")")
              .collect(joining(" ", "ALTER TABLE paged ADD ", "")));
    }
    Greenplum database = new Greenplum("greenplum", PxfIT.ADDING);
    database.server.put("hive.metastore.uris", Cluster.METASTORE);
    assertThat(database.select("pxf://paged?PROFILE=propolis:hive", "p int"))
        .hasSize(120)
        .doesNotHaveDuplicates();
    database.headers.put("FILTER", "a0c23s1d7o5");
    assertThat(database.select("pxf://paged?PROFILE=propolis:hive&PUSHDOWN=filter", "p int"))
        .containsExactly("7");
  }
}
