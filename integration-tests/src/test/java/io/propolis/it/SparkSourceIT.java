package io.propolis.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.embedded.SparkSql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The data sources against Spark's own readers and writers. */
class SparkSourceIT extends SparkSuite {
  @BeforeParameterizedClassInvocation
  static void start(Spark version) throws IOException, InterruptedException {
    process = version.startWithoutHive();
  }

  /** Declares {@code v} over a folder. */
  private void view(String source, String name, String columns, String... options) {
    run(
        "CREATE OR REPLACE TEMPORARY VIEW v %s USING %s OPTIONS (path '%s'%s)",
        columns.isEmpty() ? "" : "(" + columns + ")",
        source,
        folder(name),
        Stream.of(options).map(option -> ", " + option).collect(joining()));
  }

  private List<String> read(String source, String name, String columns, String... options) {
    view(source, name, columns, options);
    return sorted("SELECT * FROM v");
  }

  private void assertAsSpark(String format, String name, String columns, String... options) {
    assertThat(read("propolis_" + format, name, columns, options))
        .isNotEmpty()
        .isEqualTo(read(format, name, columns, options));
  }

  @ParameterizedTest
  @CsvSource({"json,1", "json,2", "avro,3", "avro,4"})
  void agreesWithSparkOnGeneratedSchemas(String format, long seed) {
    SparkColumns columns = new SparkColumns(seed);
    String name = format + seed;
    // Spark cannot read its own narrow integers back from Avro.
    String list =
        format.equals("avro")
            ? columns.selectList().replaceAll("(TINY|SMALL)INT", "INT")
            : columns.selectList();
    run("CREATE TABLE %s_given USING parquet AS SELECT %s FROM range(0, 1500, 1, 1)", name, list);
    for (String writer : List.of(format, "propolis_" + format)) {
      String table = name + "_" + writer;
      run(
          "CREATE TABLE %s USING %s LOCATION '%s' AS SELECT * FROM %s_given",
          table, writer, folder(table), name);
      String other = writer.equals(format) ? "propolis_" + format : format;
      run("CREATE TABLE %s_other LIKE %1$s USING %s LOCATION '%s'", table, other, folder(table));
      assertThat(run("SELECT * FROM %s", table))
          .hasSize(1500)
          .isEqualTo(run("SELECT * FROM %s_other", table));
    }
    String ours = name + "_propolis_" + format;
    List<String> queries = new ArrayList<>(List.of("SELECT * FROM %s", "SELECT count(*) FROM %s"));
    for (int i = 0; i < 4; i++) {
      String leaf = columns.anyLeaf();
      queries.add(
          "SELECT id, %s, %s FROM %%s WHERE %s %s (SELECT max(%s) FROM %s_given WHERE id < 9) OR %s IS NULL"
              .formatted(
                  columns.anyLeaf(),
                  columns.anyLeaf(),
                  leaf,
                  List.of("=", "<", ">=", "<>").get(i),
                  leaf,
                  name,
                  columns.anyLeaf()));
    }
    for (String query : queries) {
      assertThat(run(query, ours)).as(query).isEqualTo(run(query, name + "_given"));
    }
    run("SET spark.sql.codegen.wholeStage=false");
    List<String> inRows = run("SELECT * FROM %s", ours);
    run("RESET spark.sql.codegen.wholeStage");
    assertThat(inRows).isEqualTo(run("SELECT * FROM %s_given", name));
  }

  @Test
  void prunesFieldsAndDropsRowsInTheScan() throws IOException {
    write(
        "pruned/f",
        "{'n':1,'s':{'a':'x','b':'bad'},'l':[{'a':1,'b':'bad'}]}\n"
            + "{'n':'bad','s':{'a':'y'}}\n"
            + "[3,['x',1]]");
    view(
        "propolis_json",
        "pruned",
        "n INT, s STRUCT<a: STRING, b: INT>, l ARRAY<STRUCT<a: INT, b: INT>>");
    String query = "SELECT n, l.a FROM v WHERE s.a = 'x'";
    assertThat(run(query)).containsExactly("1\t[1]", "3\tNULL");
    assertThat(plan(query))
        .contains(
            "Batched: true",
            "EqualTo(s.a,x)",
            "struct<n:int,s:struct<a:string>,l:array<struct<a:int>>>");
    assertThat(process.failure("SELECT s FROM v"))
        .contains("pruned/f, byte 24: column s.b: \"bad\" does not fit int");
  }

  @ParameterizedTest
  @CsvSource({"json", "avro"})
  void filtersEveryTypeAsSparkDoes(String format) {
    String table = "filtered_" + format;
    run(
        """
        CREATE TABLE %s USING propolis_%s AS SELECT id, cast(id AS DECIMAL(9,2)) d, id / 2 f, string(id) s, id %% 2 = 0 b,
          date_add(DATE '1500-01-01', int(id)) day, timestamp_seconds(id) t, cast(timestamp_seconds(id) AS TIMESTAMP_NTZ) w FROM range(0, 40000, 1, 1)
        """,
        table, format);
    Map.of(
            "id IN (7, 39999, NULL)",
            2,
            "NOT d > 7.5",
            8,
            "f <= 0",
            1,
            "s LIKE '3999_'",
            10,
            "b AND id > 9",
            19995,
            "day = DATE '1500-01-08'",
            1,
            "t < TIMESTAMP '1970-01-01 09:00:07'",
            7,
            "w >= TIMESTAMP_NTZ '1970-01-01 09:00:07'",
            39993,
            "id < 30000 OR id = 39000",
            30001)
        .forEach(
            (test, rows) ->
                assertThat(run("SELECT count(id) FROM %s WHERE %s", table, test))
                    .as(test)
                    .containsExactly("" + rows));
  }

  @Test
  void hasWhatAFileSourceHas() throws IOException {
    write("files/day=1/a.json", "{'n':1}\n".repeat(3000));
    write("files/day=2/b.json", "{'n':2,'late':true}");
    write("files/day=3/c.txt", "a,b\n1,2\n");
    view("propolis_json", "files", "", "pathGlobFilter '*.json'");
    assertThat(run("SELECT *, input_file_name() LIKE '%%/b.json' FROM v WHERE day" + " = 2"))
        .containsExactly("true\t2\t2\ttrue");
    assertThat(plan("SELECT * FROM v a JOIN v b USING (n)")).contains("BroadcastHashJoin");
    view("propolis_json", "files", "n INT");
    assertThat(
            run(
                "SET spark.sql.files.maxPartitionBytes=5000; SELECT sum(n), count(DISTINCT task) >"
                    + " 4 FROM (SELECT n, spark_partition_id() task FROM v WHERE day < 3); RESET"
                    + " spark.sql.files.maxPartitionBytes"))
        .endsWith("3002\ttrue");
    assertThat(process.failure("SELECT * FROM v")).contains("c.txt", "it looks like CSV");
    assertThat(run("SELECT *, _metadata.file_name FROM propolis_json.`%s`", folder("files/*/b.*")))
        .containsExactly("true\t2\tb.json");
    run(
        "CALL read|format,propolis_json|option,recursiveFileLookup,true|option,pathGlobFilter,b.*|load,%s|createOrReplaceTempView,v",
        folder("files"));
    assertThat(run("SELECT * FROM v")).containsExactly("true\t2");
  }

  @Test
  void streamsAFolderFromAndToFiles() throws IOException {
    String stream =
        "CALL readStream|format,propolis_json|schema,n"
            + " INT|load,%s|writeStream|format,propolis_avro|option,checkpointLocation,%s|start,%s|processAllAvailable|stop";
    write("stream/in/a", "{'n':1}");
    run(stream, folder("stream/in"), folder("stream/state"), folder("stream/out"));
    write("stream/in/b", "{'n':2}");
    run(stream, folder("stream/in"), folder("stream/state"), folder("stream/out"));
    assertThat(sorted("SELECT * FROM avro.`%s`", folder("stream/out"))).containsExactly("1", "2");
  }

  @Test
  void infersAsSparkDoesWhereTypesAgree() throws IOException {
    write("inferred/a", "{'z':1,'the key':{'y':[1.5],'B':null}}");
    write("inferred/b", "{'z':2.5,'a':true,'at':'2020-01-02 03:04:05'}");
    for (String option :
        List.of("inferTimestamp 'false'", "primitivesAsString 'true', inferTimestamp 'false'")) {
      view("json", "inferred", "", option);
      List<String> theirs = run("DESCRIBE v");
      view("propolis_json", "inferred", "", option);
      assertThat(run("DESCRIBE v")).isEqualTo(theirs);
    }
    view("propolis_json", "inferred", "");
    assertThat(run("SELECT typeof(at), at FROM v WHERE a"))
        .containsExactly("timestamp_ntz\t2020-01-02 03:04:05");
  }

  @Test
  void modesKeepTheirMeaningAndShowTheirCounts() throws IOException {
    write("modes/f", "{'n':1,'s':'a'}\n{'n':'x','s':'b'}\n{'n':\n{'n':4}\n");
    assertAsSpark("json", "modes", "n INT, s STRING", "mode 'DROPMALFORMED'");
    assertAsSpark(
        "json", "modes", "n INT, s STRING, bad STRING", "columnNameOfCorruptRecord 'bad'");
    assertAsSpark("json", "modes", "n INT, s STRING, _corrupt_record STRING");
    assertAsSpark("json", "modes", "", "mode 'permissive'");
    assertThat(read("propolis_json", "modes", "n INT", "mode 'PERMISSIVE'"))
        .containsExactly("1", "4", "NULL", "NULL");
    assertThat(run(SparkSql.METRICS))
        .contains("invalid values read as NULL=1", "malformed records read as NULL=1");
    assertThat(run("SELECT count(*) FROM v a JOIN v b USING (n) WHERE n > 0")).containsExactly("2");
    view("propolis_json", "modes", "n INT");
    assertThat(process.failure("SELECT * FROM v")).contains("\"x\" does not fit int");
    view("propolis_json", "modes", "n INT", "allowComments 'true'");
    assertThat(process.failure("SELECT * FROM v"))
        .contains("Cannot follow the option allowComments");
  }

  @Test
  void timesAndEncodingsKeepTheirMeaning() throws IOException {
    write(
        "times/f",
        "{'t':'2021-03-04 05:06:07','w':'2021-03-04 05:06:07','i':'2021-03-04T05:06:07Z'}\n"
            + "{'t':'1500-03-01 12:00:00'}");
    String columns = "t TIMESTAMP, w TIMESTAMP_NTZ, i TIMESTAMP";
    assertAsSpark("json", "times", columns);
    assertAsSpark("json", "times", columns, "timeZone 'Europe/Oslo'");
    write("patterns/f", "{'d':'03/04/2021','t':'03/04/2021'}");
    assertAsSpark(
        "json",
        "patterns",
        "d DATE, t TIMESTAMP",
        "dateFormat 'dd/MM/yyyy'",
        "timestampFormat 'MM/dd/yyyy'");
    Hdfs.write(folder("latin/f"), "[{\"s\":\n\"é\"}]".getBytes(ISO_8859_1));
    assertAsSpark("json", "latin", "s STRING", "encoding 'ISO-8859-1'", "multiLine 'true'");
    write("own/f", "{'Records':[{'at':1614834367,'site':{'town':'Elm'}}]}");
    assertThat(
            read(
                "propolis_json",
                "own",
                "at TIMESTAMP, town STRING",
                "'propolis.rows' '$.Records[*]'",
                "'propolis.path.town' '$.site.town'",
                "'timestamp.formats' 'seconds'"))
        .containsExactly("2021-03-04 14:06:07\tElm");
  }

  @Test
  void avroSchemasAndUnionsKeepTheirMeaning() throws IOException {
    String union = "{'name':'u','type':['null','long','string']}";
    Hdfs.write(
        folder("schemas/f"),
        AvroFiles.write("{'name':'n','type':'int'}," + union, "{'n':1,'u':{'string':'x'}}"));
    String schema =
        "avroSchema '"
            + AvroFiles.record(
                "{'name':'s','type':'string','default':'d'},{'name':'n','type':'long'}")
            + "'";
    assertAsSpark("avro", "schemas", "", schema);
    assertAsSpark("avro", "schemas", "n BIGINT, s STRING", schema);
    assertAsSpark("avro", "schemas", "u STRUCT<member0: BIGINT, member1: STRING>");
    assertThat(read("propolis_avro", "schemas", ""))
        .containsExactly("1\t{\"as_long\":null,\"as_string\":\"x\"}");
  }

  @ParameterizedTest
  @CsvSource({"json,gzip,.json.gz", "json,snappy,.json.snappy", "avro,zstandard,.avro"})
  void writesWithModesPartitionsAndCompression(String format, String codec, String extension)
      throws IOException {
    String name = "saved-" + codec;
    String save =
        "CALL sql,SELECT * FROM range(%s) a JOIN (SELECT 7 AS p)|write|format,propolis_"
            + format
            + "|option,compression,"
            + codec
            + "|partitionBy,p|mode,%s|save,"
            + folder(name);
    run(save, 5, "errorifexists");
    assertThat(process.failure(save.formatted(5, "errorifexists"))).contains("already exists");
    run(save + ";" + save + ";" + save, 2, "overwrite", 1, "append", 9, "ignore");
    assertThat(read(format, name, "")).containsExactly("0\t7", "0\t7", "1\t7");
    assertThat(Hdfs.FILES.listStatus(new org.apache.hadoop.fs.Path(folder(name + "/p=7"))))
        .allMatch(file -> file.getPath().getName().endsWith(extension));
  }

  @Test
  void writesTimesByPatternAndLeavesNoFileOfAFailedTask() throws IOException {
    String save =
        "INSERT OVERWRITE DIRECTORY '%s' USING %s OPTIONS (%s) SELECT %s FROM range(0, 3000, 1, 1)";
    for (String source : List.of("json", "propolis_json")) {
      run(
          save,
          folder("by-" + source),
          source,
          "timestampFormat 'd.M.yyyy HH:mm', dateFormat 'yy/D', ignoreNullFields 'false'",
          "timestamp_seconds(id) t, array(DATE '2020-02-03') d, string(NULL) s");
    }
    assertThat(read("text", "by-propolis_json", "")).isEqualTo(read("text", "by-json", ""));
    assertThat(
            process.failure(
                save.formatted(
                    folder("failed"),
                    "propolis_avro",
                    "a 'b'",
                    "date_from_unix_date(int(id) * 1000) d")))
        .contains("Cannot write column d");
    assertThat(
            Hdfs.FILES.listFiles(new org.apache.hadoop.fs.Path(folder("failed")), true).hasNext())
        .isFalse();
  }

  @Test
  void readsAndWritesVariantsWhereSparkHasThem() throws IOException {
    write("variants/f", "{'v':{'a':[1,2.50]},'l':['x',null]}\n{'v':'7'}\n{}");
    if (!spark.hasVariant()) {
      assertThat(
              process.failure(
                  "CREATE TEMPORARY VIEW w USING propolis_json OPTIONS (singleVariantColumn 'v',"
                      + " path '"
                      + folder("variants")
                      + "')"))
          .contains("variant");
      return;
    }
    assertAsSpark("json", "variants", "", "singleVariantColumn 'whole'");
    view("propolis_json", "variants", "v VARIANT, l ARRAY<VARIANT>");
    run("INSERT OVERWRITE DIRECTORY '%s' USING propolis_json SELECT * FROM v", folder("variants2"));
    view("propolis_json", "variants2", "v VARIANT, l ARRAY<VARIANT>");
    assertThat(run("SELECT variant_get(v, '$.a[1]', 'double'), schema_of_variant(v), l[0] FROM v"))
        .containsExactly(
            "2.5\tOBJECT<a: ARRAY<DECIMAL(21,1)>>\t\"x\"",
            "NULL\tSTRING\tNULL",
            "NULL\tNULL\tNULL");
  }
}
