package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * Tables on their way to Propolis, back and onwards. Embedded hosts and the cluster both run these.
 */
final class Migrations {
  private static final String TIMES =
      "{'name':'t','type':{'type':'long','logicalType':'timestamp-micros'}},{'name':'d','type':{'type':'int','logicalType':'time-millis'}}";

  private Migrations() {}

  static void readsOldPartitionsInAParquetTable(Host host) {
    for (String format : List.of("JSON", "AVRO")) {
      host.run(
          """
          CREATE EXTERNAL TABLE onwards_%s (id INT, s STRING) PARTITIONED BY (k INT) STORED AS PROPOLIS_%1$s;
          INSERT INTO onwards_%1$s PARTITION (k=1) VALUES (1, 'a');
          ALTER TABLE onwards_%1$s SET FILEFORMAT PARQUET;
          INSERT INTO onwards_%1$s PARTITION (k=2) VALUES (2, 'b')
          """
              .formatted(format));
      assertThat(host.query("SELECT * FROM onwards_" + format + " WHERE id > 0"))
          .containsExactly("1\ta\t1", "2\tb\t2");
    }
  }

  static void changesNoValueAtAnyStepOfMovingAnAvroTable(Host host) throws IOException {
    String folder = host.folder("halfway");
    for (String k : List.of("/k=1/f", "/k=2/f")) {
      Hdfs.write(folder + k, AvroFiles.write(TIMES, "{'t':1704190272000000,'d':36672000}"));
    }
    host.run(
        """
        CREATE EXTERNAL TABLE halfway PARTITIONED BY (k INT) STORED AS AVRO LOCATION '%s' TBLPROPERTIES ('avro.schema.literal'='%s');
        ALTER TABLE halfway ADD PARTITION (k=1) PARTITION (k=2)
        """
            .formatted(folder, AvroFiles.record(TIMES)));
    String query = "SELECT t, d FROM halfway WHERE k > 0";
    List<String> before = host.query(query);

    host.run("ALTER TABLE halfway PARTITION (k=1) SET FILEFORMAT PROPOLIS_AVRO");
    assertThat(host.query(query)).isEqualTo(before);
    host.run("ALTER TABLE halfway SET FILEFORMAT PROPOLIS_AVRO");
    assertThat(host.inEveryMode(() -> host.failure(query)))
        .allMatch(
            error ->
                error.contains(
                    "ALTER TABLE default.halfway PARTITION (k) SET FILEFORMAT PROPOLIS_AVRO"));
    host.run("ALTER TABLE halfway PARTITION (k) SET FILEFORMAT PROPOLIS_AVRO");
    assertThat(host.query(query))
        .containsExactly("2024-01-02 02:11:12\t10:11:12", "2024-01-02 02:11:12\t10:11:12");

    host.run("ALTER TABLE halfway SET FILEFORMAT AVRO");
    assertThat(host.query(query)).isEqualTo(before);
    host.run("ALTER TABLE halfway PARTITION (k) SET FILEFORMAT AVRO");
    assertThat(host.query(query)).isEqualTo(before);
  }

  static void keepsPropertiesThroughLoadDataAndLike(Host host) throws IOException {
    String folder = host.folder("loaded");
    Hdfs.write(folder + "/json/f", "{'userName':'Ann','k':1}");
    Hdfs.write(folder + "/avro/f", AvroFiles.write("{'name':'k','type':'int'}", "{'k':2}"));
    host.run(
        """
        CREATE EXTERNAL TABLE loaded (name STRING) PARTITIONED BY (k INT) STORED AS PROPOLIS_JSON TBLPROPERTIES ('mapping.name'='userName');
        LOAD DATA INPATH '%s/json' INTO TABLE loaded;
        CREATE EXTERNAL TABLE loaded_avro PARTITIONED BY (k INT) ROW FORMAT SERDE 'io.propolis.avro.AvroSerDe'
        WITH SERDEPROPERTIES ('avro.schema.literal'='%s') STORED AS PROPOLIS_AVRO;
        CREATE EXTERNAL TABLE liked LIKE loaded_avro;
        LOAD DATA INPATH '%1$s/avro' INTO TABLE liked
        """
            .formatted(
                folder, AvroFiles.record("{'name':'name','type':'string','default':'none'}")));
    assertThat(host.run("SELECT * FROM loaded; SELECT * FROM liked"))
        .containsExactly("Ann\t1", "none\t2");
  }

  static void refusesToChangeColumnsThatASchemaGives(Host host) {
    host.run(
        "CREATE EXTERNAL TABLE by_schema STORED AS PROPOLIS_AVRO TBLPROPERTIES"
            + " ('avro.schema.literal'='"
            + AvroFiles.record("{'name':'n','type':'int'}")
            + "')");
    for (String change : List.of("ADD COLUMNS (m INT)", "CHANGE n m BIGINT")) {
      assertThat(host.failure("ALTER TABLE by_schema " + change))
          .contains("Change avro.schema.literal");
    }
    assertThat(host.failure("ALTER TABLE by_schema SET TBLPROPERTIES ('propolis.invalid'='nul')"))
        .contains("Wrong property 'propolis.invalid'");
    host.run(
        "ALTER TABLE by_schema SET TBLPROPERTIES ('propolis.invalid'='null'); DESCRIBE by_schema;"
            + " DROP TABLE by_schema");
  }

  static void refusesWhatCompactionWouldErase(Host host) {
    String insertOnly = "'transactional'='true', 'transactional_properties'='insert_only'";
    for (String property :
        List.of(
            "'propolis.malformed'='skip'",
            "'use.null.for.invalid.data'='true'",
            "'propolis.rows'='$.a[*]'")) {
      // That setting lets the statement pass with no tables for transactions in the metastore.
      assertThat(
              host.with(
                  () ->
                      host.failure(
                          "CREATE TABLE compacted (n INT) STORED AS PROPOLIS_JSON TBLPROPERTIES ("
                              + insertOnly
                              + ", "
                              + property
                              + ")"),
                  "hive.in.repl.test=true"))
          .contains("compaction would erase");
    }
    // This is the copy that a compaction makes of a table from before that refusal.
    assertThat(
            host.failure(
                "CREATE TEMPORARY TABLE default_tmp_compactor_old_1 (n INT) STORED AS PROPOLIS_JSON"
                    + " TBLPROPERTIES ('propolis.invalid'='null')"))
        .contains("compaction would erase");
  }

  static void createsBucketedTablesAndImportsThem(Host host) {
    for (String format : List.of("AVRO", "JSON TBLPROPERTIES ('propolis.malformed'='skip')")) {
      String table = "bucketed_" + format.substring(0, 4).toLowerCase(Locale.ROOT);
      host.run(
          """
          CREATE EXTERNAL TABLE %s (id INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS PROPOLIS_%s;
          INSERT INTO %1$s VALUES (1), (2), (3);
          EXPORT TABLE %1$s TO '%s';
          IMPORT TABLE %1$s_copy FROM '%3$s'
          """
              .formatted(table, format, "/tmp/" + host.name() + "_" + table));
      assertThat(host.run("SELECT id FROM " + table + "_copy"))
          .containsExactlyInAnyOrder("1", "2", "3");
    }
  }

  static void infersColumnsLikeAFile(Host host) throws IOException {
    String folder = host.folder("like");
    Hdfs.write(
        folder + "/json/f",
        "{'Id':1,'site':{'Town':'Elm'},'seen':'2020-01-02T03:04:05Z','none':null}");
    Hdfs.write(folder + "/avro/f", AvroFiles.write(TIMES, "{'t':0,'d':0}"));
    Hdfs.write(folder + "/odd/f", "{'odd key':1}");
    host.run(
        """
        CREATE EXTERNAL TABLE like_json LIKE FILE PROPOLIS_JSON '%s/json/f' STORED AS PROPOLIS_JSON LOCATION '%1$s/json';
        CREATE EXTERNAL TABLE like_avro LIKE FILE PROPOLIS_AVRO '%1$s/avro' STORED AS PROPOLIS_AVRO
        """
            .formatted(folder));
    assertThat(host.run("SELECT * FROM like_json"))
        .containsExactly("1\t{\"town\":\"Elm\"}\t2020-01-02 03:04:05\tNULL");
    assertThat(host.run("DESCRIBE like_avro"))
        .map(row -> row.trim().replaceAll("\\s+", " "))
        .containsExactly("t timestamp", "d string");
    assertThat(host.failure("CREATE TABLE like_odd LIKE FILE PROPOLIS_JSON '" + folder + "/odd'"))
        .contains("odd key", "propolis ddl");
  }
}
