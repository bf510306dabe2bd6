package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MigrationIT {
  private static final List<String> FORMATS =
      List.of("PROPOLIS_JSON", "PROPOLIS_AVRO", "JSONFILE", "AVRO", "TEXTFILE", "PARQUET", "ORC");

  @OnEveryHost(except = Host.SPARK)
  void readsOldPartitionsInAParquetTable(Host host) {
    Migrations.readsOldPartitionsInAParquetTable(host);
  }

  @OnEveryHost(except = {Host.SPARK, Host.HIVE_2_3})
  void changesNoValueAtAnyStepOfMovingAnAvroTable(Host host) throws IOException {
    Migrations.changesNoValueAtAnyStepOfMovingAnAvroTable(host);
  }

  @OnEveryHost(except = {Host.SPARK, Host.HIVE_2_3})
  void keepsPropertiesThroughLoadDataAndLike(Host host) throws IOException {
    Migrations.keepsPropertiesThroughLoadDataAndLike(host);
  }

  @OnEveryHost(except = Host.SPARK)
  void refusesToChangeColumnsThatASchemaGives(Host host) {
    Migrations.refusesToChangeColumnsThatASchemaGives(host);
  }

  @OnEveryHost(except = {Host.SPARK, Host.HIVE_2_3})
  void refusesWhatCompactionWouldErase(Host host) {
    Migrations.refusesWhatCompactionWouldErase(host);
  }

  @OnEveryHost(except = Host.SPARK)
  void createsBucketedTablesAndImportsThem(Host host) {
    Migrations.createsBucketedTablesAndImportsThem(host);
  }

  @OnEveryHost(except = {Host.SPARK, Host.HIVE_2_3, Host.HIVE_3_1})
  void infersColumnsLikeAFile(Host host) throws IOException {
    Migrations.infersColumnsLikeAFile(host);
  }

  /**
   * Hive reads ORC partitions only in an ORC table, whatever the SerDes. This takes over a minute,
   * so one host will do.
   */
  @OnEveryHost(
      except = {
        Host.SPARK,
        Host.HIVE_2_3,
        Host.HIVE_3_1,
        Host.HIVE_4_1,
        Host.HIVE_4_1_MR,
        Host.HIVE_4_2
      })
  void readsEveryMixOfPartitionsUnderATableOfEveryFormat(Host host) {
    host.run(
        "CREATE EXTERNAL TABLE mixed (id INT, s STRING, l ARRAY<INT>) PARTITIONED BY (k STRING)");
    for (String format : FORMATS) {
      host.run(
          "ALTER TABLE mixed SET FILEFORMAT %s; INSERT INTO mixed PARTITION (k='%1$s') SELECT 1, 'a', array(2)"
              .formatted(format));
    }
    for (String added : List.of("", "\tNULL")) {
      for (String format : FORMATS) {
        setFormat(host, format);
        List<String> readable =
            FORMATS.stream()
                .filter(other -> format.equals("ORC") || !other.equals("ORC"))
                .sorted()
                .toList();
        assertThat(
                host.query(
                    "SELECT * FROM mixed WHERE k IN ('" + String.join("', '", readable) + "')"))
            .as("under " + format)
            .isEqualTo(readable.stream().map(other -> "1\ta\t[2]" + added + "\t" + other).toList());
      }
      setFormat(host, "PROPOLIS_JSON");
      assertThat(host.failure("SELECT * FROM mixed")).contains("SET FILEFORMAT ORC");
      host.run("ALTER TABLE mixed ADD COLUMNS (added" + added.length() + " STRING)");
    }
  }

  /** Hive lets a table leave ORC only under this setting. */
  private static void setFormat(Host host, String format) {
    host.with(
        () -> host.run("ALTER TABLE mixed SET FILEFORMAT " + format),
        "hive.exec.schema.evolution=false");
  }

  @OnEveryHost(except = Host.SPARK)
  void neverReadsOneOfTwoTablesOverALocationAsTheOther(Host host) throws IOException {
    String folder = host.folder("twice");
    Hdfs.write(folder + "/f", "{'a':1,'b':2}");
    for (String storage :
        List.of("STORED AS PROPOLIS_JSON", "ROW FORMAT SERDE 'io.propolis.json.JsonSerDe'")) {
      for (String key : List.of("a", "b")) {
        host.run(
            "DROP TABLE IF EXISTS twice_%s; CREATE EXTERNAL TABLE twice_%1$s (v INT) %s LOCATION '%s' TBLPROPERTIES ('mapping.v'='%1$s')"
                .formatted(key, storage, folder));
      }
      String query = "SELECT v FROM twice_a UNION ALL SELECT v FROM twice_b";
      if (host.isTez()) {
        assertThat(host.run(query)).containsExactlyInAnyOrder("1", "2");
      } else {
        assertThat(host.failure(query)).contains("Run the query on Tez");
      }
    }
  }

  @Test
  void saysSoWhenTheJarIsInstalledWhereHiveCannotVectorize() throws Exception {
    HostProcess hive =
        new HostProcess("added-jar", Project.classPath("hive-4.1"), "tez", 17, "file:///");
    for (String sql :
        List.of(
            "ADD JAR " + Project.BUNDLE,
            "CREATE EXTERNAL TABLE added (n INT) STORED AS PROPOLIS_JSON",
            "SELECT * FROM added")) {
      assertThat(hive.run(sql).succeeded()).as(sql).isTrue();
    }
    assertThat(hive.log()).contains("default.added is read row by row", "auxlib");
    hive.close();
  }
}
