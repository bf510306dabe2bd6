package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;

class EvolutionIT {
  private static final List<String> STORAGE =
      List.of(
          "STORED AS PROPOLIS_JSON",
          "ROW FORMAT SERDE 'io.propolis.json.JsonSerDe' STORED AS TEXTFILE",
          "STORED AS PROPOLIS_AVRO");

  @OnEveryHost
  void readsOldPartitionsWithTheTablesColumnsAndEachBranchOfAUnionWithItsOwn(Host host)
      throws IOException {
    for (int i = 0; i < STORAGE.size(); i++) {
      String table = "grown_" + i;
      for (int p = 1; p <= 2; p++) {
        String record = "{'a':%d1,'b':%d2,'later':%d3}".formatted(p, p, p);
        byte[] avro =
            AvroFiles.write(
                "{'name':'later','type':'int'},{'name':'B','type':'long'},{'name':'a','type':'int'}",
                record.replace('b', 'B'));
        Hdfs.write(
            host.folder(table) + "/p=" + p + "/f",
            i == 2 ? avro : record.replace('\'', '"').getBytes(UTF_8));
      }
      host.run(
          """
          CREATE EXTERNAL TABLE %1$s (a INT, b INT) PARTITIONED BY (p INT) %2$s LOCATION '%3$s';
          ALTER TABLE %1$s ADD PARTITION (p=1)\
          """
              .formatted(table, STORAGE.get(i), host.folder(table)));
      host.run(
          "ALTER TABLE %1$s ADD COLUMNS (later BIGINT); ALTER TABLE %1$s ADD PARTITION (p=2)"
              .formatted(table));
      assertThat(host.query("SELECT * FROM " + table))
          .containsExactly("11\t12\t13\t1", "21\t22\t23\t2");
      assertThat(
              host.query(
                  "SELECT a FROM %1$s WHERE p = 1 UNION ALL SELECT b FROM %1$s WHERE p = 2"
                      .formatted(table)))
          .containsExactly("11", "22");
    }
  }

  @OnEveryHost
  void followsAChangedSchemaLiteralAtOnce(Host host) {
    String before = AvroFiles.record("{'name':'id','type':'int'},{'name':'name','type':'string'}");
    String after =
        AvroFiles.record(
            "{'name':'grade','type':'string','default':'none'},{'name':'label','type':'string','aliases':['name']},{'name':'id','type':'long'}");
    host.run(
        """
        CREATE TABLE changing PARTITIONED BY (p INT) STORED AS PROPOLIS_AVRO TBLPROPERTIES ('avro.schema.literal'='%s');
        INSERT INTO changing PARTITION (p=1) SELECT 1, 'old';
        ALTER TABLE changing SET TBLPROPERTIES ('avro.schema.literal'='%s');
        INSERT INTO changing PARTITION (p) SELECT 'A', 'new', 2, 2\
        """
            .formatted(before, after));
    assertThat(host.query("SELECT * FROM changing"))
        .containsExactly("A\tnew\t2\t2", "none\told\t1\t1");
  }

  @OnEveryHost
  void takesItsSchemaFromADataFile(Host host) throws IOException {
    Hdfs.write(
        host.folder("by_url") + "/f",
        AvroFiles.write(
            "{'name':'Id','type':'int','doc':'the"
                + " key'},{'name':'at_','type':{'type':'long','logicalType':'local-timestamp-micros'}}",
            "{'Id':1,'at_':1000001}"));
    host.run(
        "CREATE EXTERNAL TABLE by_url STORED AS PROPOLIS_AVRO LOCATION '%1$s' TBLPROPERTIES ('avro.schema.url'='%1$s/f')"
            .formatted(host.folder("by_url")));
    assertThat(host.query("SELECT id, at_ FROM by_url"))
        .containsExactly("1\t1970-01-01 00:00:01.000001");
    assertThat(host.run("DESCRIBE by_url").get(0)).contains("the key");
  }

  @OnEveryHost(except = Host.SPARK)
  void movesATableOverWhileOldPartitionsKeepTheirFormat(Host host) {
    host.run(
        """
        CREATE TABLE moved (n INT, s STRUCT<a:STRING>) PARTITIONED BY (p INT) STORED AS AVRO;
        INSERT INTO moved PARTITION (p) SELECT 1, named_struct('a', 'x'), 1 UNION ALL SELECT 2, named_struct('a', 'y'), 2;
        ALTER TABLE moved SET FILEFORMAT PROPOLIS_AVRO;
        ALTER TABLE moved PARTITION (p=2) SET FILEFORMAT PROPOLIS_AVRO\
        """);
    assertThat(host.query("SELECT n, s.a, p FROM moved")).containsExactly("1\tx\t1", "2\ty\t2");
    host.run(
        """
        ALTER TABLE moved PARTITION (p=1) SET FILEFORMAT PROPOLIS_AVRO;
        ALTER TABLE moved SET FILEFORMAT PROPOLIS_JSON;
        INSERT INTO moved PARTITION (p=3) SELECT 3, named_struct('a', 'z')\
        """);
    assertThat(host.query("SELECT n, s.a, p FROM moved"))
        .containsExactly("1\tx\t1", "2\ty\t2", "3\tz\t3");
  }
}
