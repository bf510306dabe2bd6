package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.avro.file.CodecFactory;

class ReadingIT {
  private static final String NESTED =
      "id INT, s STRUCT<a:INT,inner_:STRUCT<b:STRING,bad:INT>>, l ARRAY<STRUCT<n:INT>>, m"
          + " MAP<STRING,DECIMAL(5,2)>";

  @OnEveryHost
  void readsEachRowOfPartitionedFilesOfManyBlocksOnce(Host host) throws IOException {
    int rows = 15_000;
    for (int file = 0; file < 4; file++) {
      List<String> records =
          IntStream.range(file * rows, (file + 1) * rows)
              .mapToObj(
                  id ->
                      "{'id':"
                          + id
                          + ",'note':'"
                          + UUID.nameUUIDFromBytes(new byte[] {(byte) id, (byte) (id >> 8)})
                          + "'}")
              .toList();
      String name = "/day=" + file / 2 + "/" + file;
      Hdfs.write(
          host.folder("big_json") + name,
          file == 3 ? "[\n" + String.join(",\n", records) + "]" : String.join("\n", records));
      byte[] avro =
          AvroFiles.write(
              AvroFiles.record("{'name':'id','type':'int'},{'name':'note','type':'string'}"),
              List.of(
                      CodecFactory.nullCodec(),
                      CodecFactory.deflateCodec(1),
                      CodecFactory.snappyCodec())
                  .get(file % 3),
              records);
      assertThat(avro.length).isGreaterThan(3 * Hdfs.SMALL_BLOCK);
      Hdfs.write(host.folder("big_avro") + name, avro);
    }
    for (String format : List.of("json", "avro")) {
      String table = "big_" + format;
      host.run(
          "CREATE EXTERNAL TABLE %s (id INT, note STRING) PARTITIONED BY (day INT) STORED AS PROPOLIS_%s LOCATION '%s'"
              .formatted(table, format.toUpperCase(Locale.ROOT), host.folder(table)));
      host.run("ALTER TABLE %s ADD PARTITION (day=0) PARTITION (day=1)".formatted(table));
      String sql =
          "SELECT day, count(*), sum(id), sum(length(note)) FROM " + table + " GROUP BY day";
      assertThat(
              host.with(
                  () -> host.query(sql),
                  "mapreduce.input.fileinputformat.split.maxsize="
                      + (host.isTez() ? 100_000 : 400_000)))
          .containsExactly("0\t30000\t449985000\t1080000", "1\t30000\t1349985000\t1080000");
      assertThat(host.query("SELECT id, day FROM " + table + " WHERE id % 29999 = 0"))
          .containsExactly("0\t0", "29999\t0", "59998\t1");
      assertVectorized(host, sql);
    }
  }

  @OnEveryHost
  void readsNestedColumnsAndPassesOverUnreadFields(Host host) throws IOException {
    Hdfs.write(
        host.folder("nested_json") + "/f",
        "{'id':1,'s':{'a':7,'inner_':{'b':'x','bad':'plum'}},'l':[{'n':1},{'n':2}],'m':{'k':1,'k':2.5}}\n"
            + "{'id':2,'l':[]}");
    Hdfs.write(
        host.folder("nested_avro") + "/f",
        AvroFiles.write(
            """
            {'name':'id','type':'int'},
            {'name':'s','type':['null',{'type':'record','name':'s','fields':[{'name':'a','type':'int'},{'name':'inner_','type':{'type':'record','name':'i','fields':[{'name':'b','type':'string'},{'name':'bad','type':'string'}]}}]}]},
            {'name':'l','type':{'type':'array','items':{'type':'record','name':'e','fields':[{'name':'n','type':'int'}]}}},
            {'name':'m','type':['null',{'type':'map','values':'double'}]}\
            """,
            "{'id':1,'s':{'s':{'a':7,'inner_':{'b':'x','bad':'plum'}}},'l':[{'n':1},{'n':2}],'m':{'map':{'k':2.5}}}",
            "{'id':2,'s':null,'l':[],'m':null}"));
    for (String format : List.of("json", "avro")) {
      String table = "nested_" + format;
      host.run(
          "CREATE EXTERNAL TABLE %s (%s) STORED AS PROPOLIS_%s LOCATION '%s'"
              .formatted(table, NESTED, format.toUpperCase(Locale.ROOT), host.folder(table)));
      assertThat(host.query("SELECT id, l, m['k'] FROM " + table))
          .containsExactly("1\t[{\"n\":1},{\"n\":2}]\t2.50", "2\t[]\tNULL");
      if (host.isHive()) {
        // Spark asks for the whole of a struct.
        assertThat(host.query("SELECT id, s.inner_.b FROM " + table + " WHERE s.a = 7"))
            .containsExactly("1\tx");
      }
      assertThat(host.inEveryMode(() -> host.failure("SELECT s FROM " + table)))
          .allSatisfy(
              message ->
                  assertThat(message)
                      .containsPattern(
                          table + "/f, byte \\d+: column s.inner_.bad: \"plum\" does not fit int"));
      if (host.isHive3OrLater()) {
        assertVectorized(host, "SELECT id, s.a, l FROM " + table);
      }
    }
  }

  private static void assertVectorized(Host host, String sql) {
    if (host.isHive()) {
      String plan =
          String.join("\n", host.inBatches(() -> host.run("EXPLAIN VECTORIZATION " + sql)));
      assertThat(plan)
          .containsPattern(
              "(?s)hive.vectorized.use.vectorized.input.format IS true.{0,600}?vectorized: true")
          .contains("inputFileFormats: io.propolis.");
    }
  }

  @OnEveryHost
  void readsEveryStructFieldThatAQueryNeeds(Host host) throws IOException {
    Hdfs.write(host.folder("fields") + "/f", "{'id':1,'s':{'a':2,'b':3}}");
    host.run(
        "CREATE EXTERNAL TABLE fields_ (id INT, s STRUCT<a:INT,b:INT>) STORED AS PROPOLIS_JSON LOCATION '%s'"
            .formatted(host.folder("fields")));
    assertThat(
            host.query(
                "SELECT x.s.a, y.b FROM fields_ x JOIN (SELECT id, s.b b FROM fields_) y ON x.id ="
                    + " y.id"))
        .containsExactly("2\t3");
    assertThat(host.query("SELECT s.a FROM fields_ UNION ALL SELECT s.b FROM fields_"))
        .containsExactly("2", "3");
    assertThat(host.query("SELECT s.a, named_struct('a', s).a.b FROM fields_"))
        .containsExactly("2\t3");
  }

  @OnEveryHost
  void followsThePoliciesAndOnlyTheTablesOwn(Host host) throws IOException {
    Hdfs.write(host.folder("messy") + "/f", "{'é':1}\n{'é':\n{'é':'plum'}\n");
    String create =
        "CREATE EXTERNAL TABLE %s (n INT, err STRING) STORED AS PROPOLIS_JSON LOCATION '"
            + host.folder("messy")
            + "' TBLPROPERTIES ('mapping.n'='é', %s)";
    host.run(
        create.formatted("skipping", "'propolis.malformed'='skip', 'propolis.invalid'='null'")
            + ";"
            + create.formatted("noting", "'propolis.error.column'='err'"));
    assertThat(host.query("SELECT n FROM skipping")).containsExactly("1", "NULL");
    assertThat(host.query("SELECT count(*) FROM skipping")).containsExactly("2");
    assertThat(host.query("SELECT substr(err, 1, 16) FROM noting"))
        .containsExactly("NULL", "column n: \"plum\"", "malformed record");
    host.run("SET propolis.malformed=null");
    try {
      assertThat(host.run("SELECT n FROM skipping")).containsExactly("1", "NULL");
    } finally {
      host.run("RESET propolis.malformed");
    }
  }

  @OnEveryHost
  void namesTheCauseOfBadInput(Host host) throws IOException {
    Hdfs.write(host.folder("bad_text") + "/f", "{'n':1}\n{'n':'plum'}");
    host.run(
        "CREATE EXTERNAL TABLE bad_text (n INT) ROW FORMAT SERDE 'io.propolis.json.JsonSerDe' STORED AS TEXTFILE LOCATION '%s'"
            .formatted(host.folder("bad_text")));
    assertThat(host.failure("SELECT sum(n) FROM bad_text"))
        .contains(
            host.isHive()
                ? "bad_text/f, byte 13: column n"
                : "bad_text/f, byte 5 of a line: column n");
    assertThat(host.failure("SELECT n FROM bad_text"))
        .contains("bad_text", "column n: \"plum\" does not fit int");
    assertThat(host.query("SELECT count(*) FROM bad_text")).containsExactly("2");

    byte[] avro = AvroFiles.write("{'name':'n','type':'int'}", "{'n':1}");
    Hdfs.write(host.folder("cut") + "/f", Arrays.copyOf(avro, avro.length - 1));
    host.run(
        "CREATE EXTERNAL TABLE cut (n INT) STORED AS PROPOLIS_AVRO LOCATION '%s'"
            .formatted(host.folder("cut")));
    assertThat(host.inEveryMode(() -> host.failure("SELECT n FROM cut")))
        .allSatisfy(
            message ->
                assertThat(message)
                    .containsPattern("cut/f, byte \\d+: the Avro data is cut or damaged"));
  }

  @OnEveryHost
  void refusesAWrongTableWhenItIsCreated(Host host) {
    assertThat(
            host.failure(
                "CREATE TABLE wrong (n INT) STORED AS PROPOLIS_JSON TBLPROPERTIES"
                    + " ('propolis.malfromed'='skip')"))
        .contains("Did you mean propolis.malformed?");
    assertThat(
            host.failure(
                "CREATE TABLE wrong (n INT) STORED AS PROPOLIS_JSON TBLPROPERTIES"
                    + " ('skip.header.line.count'='1')"))
        .contains("cannot skip lines");
    assertThat(
            host.failure(
                "CREATE TABLE wrong (n INT) ROW FORMAT SERDE 'io.propolis.avro.AvroSerDe' STORED AS"
                    + " TEXTFILE"))
        .contains("needs its own input and output formats");
  }

  @OnEveryHost(except = Host.SPARK)
  void readsAColumnWhoseNameHoldsAComma(Host host) throws IOException {
    // Spark refuses such a name.
    Hdfs.write(host.folder("commas") + "/f", "{'a,b':1,'a':2}\n{'a,b':\n");
    host.run(
        "CREATE EXTERNAL TABLE commas (`a,b` INT, a INT, err STRING) STORED AS PROPOLIS_JSON"
            + " LOCATION '"
            + host.folder("commas")
            + "' TBLPROPERTIES ('propolis.error.column'='err')");
    assertThat(host.query("SELECT `a,b`, a FROM commas")).containsExactly("1\t2", "NULL\tNULL");
  }

  @OnEveryHost
  void readsAnEmptyTable(Host host) {
    host.run(
        "CREATE TABLE no_json (n INT) STORED AS PROPOLIS_JSON; CREATE TABLE no_avro (u"
            + " MAP<INT,INT>) PARTITIONED BY (p INT) STORED AS PROPOLIS_AVRO");
    assertThat(host.query("SELECT count(n) FROM no_json UNION ALL SELECT count(u) FROM no_avro"))
        .containsExactly("0", "0");
  }

  @OnEveryHost(except = Host.SPARK)
  void joinsTablesThatHaveDifferentColumnsInOneTask(Host host) {
    host.run(
        """
        CREATE TABLE left_side (k INT, a STRING) CLUSTERED BY (k) SORTED BY (k) INTO 1 BUCKETS STORED AS PROPOLIS_JSON TBLPROPERTIES ('mapping.k'='key');
        CREATE TABLE right_side (b STRING, k INT) CLUSTERED BY (k) SORTED BY (k) INTO 1 BUCKETS STORED AS PROPOLIS_JSON;
        INSERT INTO left_side VALUES (1, 'a1'), (2, 'a2');
        INSERT INTO right_side VALUES ('b2', 2), ('b3', 3)\
        """);
    Supplier<List<String>> join =
        () -> host.query("SELECT a, b FROM left_side l JOIN right_side r ON l.k = r.k");
    assertThat(join.get()).containsExactly("a2\tb2");
    assertThat(
            host.with(
                join,
                "hive.auto.convert.sortmerge.join=true",
                "hive.optimize.bucketmapjoin=true",
                "hive.optimize.bucketmapjoin.sortedmerge=true",
                "hive.auto.convert.join.noconditionaltask.size=1"))
        .containsExactly("a2\tb2");
  }

  // The hook sees only Tez's counters.
  @OnEveryHost(except = {Host.HIVE_4_1_MR, Host.HIVE_3_1, Host.HIVE_2_3, Host.SPARK})
  void countsWhatThePoliciesLetPass(Host host) throws IOException {
    Hdfs.write(host.folder("counted") + "/f", "{'n':1}\n{'n':\n{'n':'plum'}\n{'n':'pear'}\n");
    host.run(
        "CREATE EXTERNAL TABLE counted (n INT) STORED AS PROPOLIS_JSON LOCATION '%s' TBLPROPERTIES ('propolis.malformed'='skip', 'propolis.invalid'='null')"
            .formatted(host.folder("counted")));
    assertThat(
            host.with(
                () -> host.run("SELECT sum(n) FROM counted"),
                "hive.exec.post.hooks=" + CounterHook.class.getName()))
        .containsExactly("1");
    assertThat(host.run("SET " + CounterHook.PROPERTY))
        .containsExactly(
            CounterHook.PROPERTY + "={INVALID_VALUES_NULLED=2, MALFORMED_ROWS_SKIPPED=1}");
  }

  @OnEveryHost
  void readsEveryCompressionWithNoNativeLibraryWhateverTheName(Host host) throws IOException {
    Path cases = Project.RESOURCES.resolve("cases/data");
    Map<String, String> names =
        Map.of(
            "rows.json.zst",
            "zstd",
            "frame.json.lz4",
            "frame.lz4",
            "hadoop.json.lz4",
            "hadoop.lz4",
            "framed.snappy",
            "framed.snappy");
    for (Map.Entry<String, String> name : names.entrySet()) {
      Hdfs.write(
          host.folder("packed") + "/" + name.getValue(),
          Files.readAllBytes(cases.resolve(name.getKey())));
    }
    for (String codec : List.of("gz", "bzip2", "xz")) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (OutputStream out =
          new org.apache.commons.compress.compressors.CompressorStreamFactory()
              .createCompressorOutputStream(codec, bytes)) {
        out.write("{\"id\":1}\n{\"id\":2}\n{\"id\":3}".getBytes(UTF_8));
      }
      Hdfs.write(host.folder("packed") + "/" + codec, bytes.toByteArray());
    }
    host.run(
        "CREATE EXTERNAL TABLE packed (id INT) STORED AS PROPOLIS_JSON LOCATION '%s'"
            .formatted(host.folder("packed")));
    assertThat(host.query("SELECT id, count(*) FROM packed GROUP BY id"))
        .containsExactly("1\t7", "2\t7", "3\t7");
  }
}
