package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Tables that Hive declares, and the functions, under {@code spark.sql.extensions}. */
class SparkExtensionsIT extends SparkSuite {
  @BeforeParameterizedClassInvocation
  static void start(Spark version) throws IOException, InterruptedException {
    process = version.startWithExtensions();
  }

  @Test
  void readsHiveTablesInBatchesAndLeavesOddPartitionsToTheSerDes() throws IOException {
    write("declared/p=1/f", "{'at':'2021-03-04 05:06:07','site':{'town':'Elm','n':'bad'},'key':1}");
    write("declared/p=2/f", "");
    write("declared/p=3/inside/f", "{'at':'2021-03-04 05:06:07','key':3}");
    run(
        """
        CREATE EXTERNAL TABLE declared (at TIMESTAMP, site STRUCT<town: STRING, n: INT>, id INT) PARTITIONED BY (p STRING)
        STORED AS PROPOLIS_JSON LOCATION '%s' TBLPROPERTIES ('mapping.id'='key');
        MSCK REPAIR TABLE declared;
        SET mapreduce.input.fileinputformat.input.dir.recursive=true
        """,
        folder("declared"));
    String query = "SELECT at, site.town, id, p FROM declared WHERE p < '3'";
    assertThat(run(query)).containsExactly("2021-03-04 05:06:07\tElm\t1\t1");
    assertThat(plan(query))
        .contains("FileScan propolis_json", "Batched: true", "site:struct<town:string>");
    assertThat(sorted("SELECT at, id FROM declared"))
        .containsExactly("2021-03-04 05:06:07\t1", "2021-03-04 05:06:07\t3");
    assertThat(plan("SELECT id FROM declared")).doesNotContain("FileScan");
  }

  @Test
  void readsWhatTheSerDeWrites() {
    run(
        """
        CREATE TABLE written (t TIMESTAMP, d DATE, v VARCHAR(3), m MAP<STRING, DECIMAL(5,2)>) STORED AS PROPOLIS_AVRO;
        INSERT INTO written VALUES (TIMESTAMP '1500-03-01 12:00:00', DATE '1500-03-01', 'abc', map('k', 1.5));
        INSERT INTO written SELECT TIMESTAMP '2021-03-04 05:06:07', d, NULL, m FROM written
        """);
    assertThat(plan("SELECT * FROM written")).contains("FileScan propolis_avro");
    assertThat(sorted("SELECT string(t), d, v, m FROM written"))
        .containsExactly(
            "1500-03-01 12:00:00\t1500-03-01\tabc\t{\"k\":1.50}",
            "2021-03-04 05:06:07\t1500-03-01\tNULL\t{\"k\":1.50}");
  }

  @Test
  void registersTheFunctionsUnderFreeNames() {
    assertThat(
            run(
                "SELECT avro_get(v, '$.a'), propolis_from_avro(v, 'struct<a:string>').a FROM"
                    + " (SELECT propolis_to_avro(named_struct('a', id)) v FROM range(7, 8))"))
        .containsExactly("7\t7");
    assertThat(
            run(
                "SELECT json_get(j, '$.a'), propolis_from_json(j, 'struct<a:int>').a, from_json(j,"
                    + " 'a INT').a, propolis_to_json(array(j)) FROM (SELECT"
                    + " to_json(named_struct('a', string(id))) j FROM range(7, 8))"))
        .containsExactly("7\t7\tNULL\t[\"{\\\"a\\\":\\\"7\\\"}\"]");
  }
}
