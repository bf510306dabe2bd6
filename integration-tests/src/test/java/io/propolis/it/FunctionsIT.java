package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;

class FunctionsIT {
  static String functionScript() throws IOException {
    try (ZipFile jar = new ZipFile(Project.BUNDLE.toFile())) {
      return new String(
          jar.getInputStream(jar.getEntry("io/propolis/functions.sql")).readAllBytes(), UTF_8);
    }
  }

  static void register(Host host) throws IOException {
    String script = functionScript();
    host.run(
        host.isHive() ? script : script.replace("CREATE TEMPORARY", "CREATE OR REPLACE TEMPORARY"));
  }

  @OnEveryHost
  void everyFunctionRuns(Host host) throws IOException {
    register(host);
    String schema =
        AvroFiles.record("{'name':'n','type':'double'}")
            .replace("\"r\"", "\"record_0\"")
            .replace("\"double\"", "[\"null\",\"double\"]");
    host.run(
        "CREATE TABLE avro_values STORED AS ORC AS SELECT to_avro(named_struct('n', 1, 't',"
            + " TIMESTAMP '1850-01-01 00:00:00.000001', 'l', array('x'))) v UNION ALL SELECT"
            + " CAST(NULL AS BINARY) v");
    assertThat(
            host.query(
                """
                SELECT avro_check(v), avro_get(v, '$.l[0]'), avro_keys(v)[0], from_avro(v, 'struct<t:timestamp>').t, from_avro(avro_raw(v), 'struct<n:string>', avro_schema(v)).n,
                  avro_to_json(avro_project(avro_value(avro_schema(v), avro_raw(v)), '%1$s')), avro_schema_equal(v, '%1$s'), avro_schema_match(v, '%1$s'),
                  hex(avro_from_json(avro_to_json(v), avro_schema(v))) = hex(v)
                FROM avro_values\
                """
                    .formatted(schema)))
        .containsExactly(
            "NULL\t".repeat(8) + "NULL",
            "OK\tx\t$.n\t1850-01-01 00:00:00.000001\t1\t{\"n\":1.0}\tfalse\ttrue\ttrue");
    assertThat(host.failure("SELECT avro_to_json(1)")).contains("argument 1 must be a BINARY");
    if (host.isHive()) {
      assertThat(host.run("DESCRIBE FUNCTION EXTENDED avro_get").toString())
          .contains("avro_get(value, path)", "Example");
      for (String name :
          functionScript()
              .lines()
              .filter(line -> line.startsWith("CREATE"))
              .map(line -> line.split(" ", -1)[3])
              .toList()) {
        assertThat(host.run("DESCRIBE FUNCTION EXTENDED " + name).toString())
            .contains(name + "(", "Example");
      }
    }
  }

  @OnEveryHost
  void jsonFunctionsAgreeInEveryMode(Host host) throws IOException {
    register(host);
    Hdfs.write(
        host.folder("cells") + "/f",
        IntStream.range(0, 2500)
            .mapToObj(
                i ->
                    i % 5 == 0
                        ? "{'id':%d}".formatted(i)
                        : "{'id':%d,'j':{'n':%s,'l':[%s],'s':{'t':'2021-03-04 05:06:07'}}}"
                            .formatted(i, i % 7 == 0 ? "null" : i, "'a',".repeat(i % 3) + "'z'"))
            .collect(joining("\n")));
    host.run(
        "CREATE EXTERNAL TABLE cell_lines (id INT, j STRING) STORED AS PROPOLIS_JSON LOCATION '"
            + host.folder("cells")
            + "'; CREATE TABLE cells STORED AS ORC AS SELECT id, j, CAST(j AS BINARY) b FROM"
            + " cell_lines");
    String typed = "from_json(b, 'struct<n:int,l:array<string>,s:struct<t:timestamp>>')";
    String query =
        "SELECT id, %1$s.n, %1$s.s.t, to_json(%1$s.l), json_get(j, '$.l[*]'), json_get(b, concat('$.l[', id %% 3, ']')), json_check(j), from_json(j, 'struct<l:int,m:int>', map('propolis.invalid', 'null', 'mapping.m', 'n')) FROM cells WHERE id IN (1, 1029, 2050, 2498)"
            .formatted(typed);
    assertThat(host.query(query))
        .containsExactly(
            "1\t1\t2021-03-04 05:06:07\t[\"a\",\"z\"]\t[\"a\",\"z\"]\tz\tOK\t{\"l\":null,\"m\":1}",
            "1029\tNULL\t2021-03-04 05:06:07\t[\"z\"]\t[\"z\"]\tz\tOK\t{\"l\":null,\"m\":null}",
            "2050" + "\tNULL".repeat(7),
            "2498\t2498\t2021-03-04 05:06:07\t[\"a\",\"a\",\"z\"]\t[\"a\",\"a\",\"z\"]\tz\tOK"
                + "\t{\"l\":null,\"m\":2498}");
    assertThat(
            host.query(
                "SELECT count(%1$s.n), sum(%1$s.n), sum(size(%1$s.l)), count(json_get(j, '$.n')) FROM cells WHERE j IS NOT NULL"
                    .formatted(typed)))
        .containsExactly("1714\t2142139\t3999\t1714");
    assertThat(
            host.inEveryMode(
                () ->
                    host.failure(
                        "SELECT from_json(j, 'struct<l:array<int>>') FROM cells WHERE id = 1")))
        .allSatisfy(
            message ->
                assertThat(message)
                    .contains("from_json: byte 12: column l[]: \"a\" does not fit int"));
    if (host.isHive3OrLater()) {
      assertThat(host.inBatches(() -> host.run("EXPLAIN " + query)))
          .anyMatch(line -> line.contains(" vectorized"));
    }
  }

  @OnEveryHost
  void readsARowForEachFileAndNamesAManifestsLine(Host host) throws IOException {
    Hdfs.write(host.folder("blobs") + "/large", new byte[3 * Hdfs.SMALL_BLOCK]);
    Hdfs.write(host.folder("blobs") + "/emptyFile", new byte[0]);
    Hdfs.write(host.folder("blobs") + "/list", "1|large\n2|absent\n");
    String create =
        "CREATE EXTERNAL TABLE %s (id STRING, content BINARY) STORED AS PROPOLIS_BLOB LOCATION '"
            + host.folder("blobs")
            + "' TBLPROPERTIES (%s)";
    host.run(
        create.formatted("blobs", "'propolis.max.depth'='9'")
            + ";"
            + create.formatted("listed", "'propolis.manifest'='list'"));
    assertThat(host.query("SELECT id, length(content) FROM blobs"))
        .containsExactly("emptyFile\t0", "large\t196608", "list\t17");
    assertThat(host.inEveryMode(() -> host.failure("SELECT id FROM listed")))
        .allSatisfy(message -> assertThat(message).contains("list, line 2: there is no file"));
  }

  @OnEveryHost
  void findsNoRowInAnEmptyBlobTableOrPartition(Host host) {
    host.run(
        """
        CREATE TABLE no_blobs (id STRING, content BINARY) STORED AS PROPOLIS_BLOB;
        CREATE TABLE no_parts (id STRING, content BINARY) PARTITIONED BY (p INT) STORED AS PROPOLIS_BLOB;
        ALTER TABLE no_parts ADD PARTITION (p=1);
        CREATE TABLE no_lists (id STRING, content BINARY) PARTITIONED BY (p INT) STORED AS PROPOLIS_BLOB TBLPROPERTIES ('propolis.manifest'='list')\
        """);
    for (String table : List.of("no_blobs", "no_parts", "no_lists")) {
      assertThat(host.query("SELECT count(id) FROM " + table)).containsExactly("0");
    }
  }
}
