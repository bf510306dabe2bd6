package io.propolis.it;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.table.TableProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What users stored with an earlier release still opens, whole. */
class StoredIT {
  private static final Path STORED = Project.RESOURCES.resolve("stored");
  private static final List<String> VERSIONS = List.of("1", "2");

  @BeforeAll
  static void copyToHdfs() throws IOException {
    Hdfs.mirror(STORED);
  }

  /** That folder of each version. */
  private static List<Path> folders(String name) {
    return VERSIONS.stream().map(version -> STORED.resolve(version).resolve(name)).toList();
  }

  /** Gives the table's name. */
  private static String declare(
      Host host, Path folder, String columns, String format, String more) {
    String table = "stored_" + STORED.relativize(folder).toString().replaceAll("\\W", "_");
    host.run(
        "CREATE EXTERNAL TABLE %s (%s) STORED AS PROPOLIS_%s LOCATION '%s' %s"
            .formatted(table, columns, format.toUpperCase(Locale.ROOT), folder, more));
    return table;
  }

  private static List<String> inEachFile(Path folder, String first, String second) {
    int files = folder.toFile().list().length;
    return Stream.concat(nCopies(files, first).stream(), nCopies(files, second).stream()).toList();
  }

  /** The other tests expect as many rows as they find files. */
  @ParameterizedTest
  @CsvSource({"1, 23", "2, 31"})
  void noFileIsMissing(String version, int count) throws IOException {
    try (Stream<Path> found = Files.walk(STORED.resolve(version))) {
      assertThat(found.filter(Files::isRegularFile)).hasSize(count);
    }
  }

  @OnEveryHost
  void filesOfEveryCodecOpen(Host host) {
    for (String format : List.of("json", "avro")) {
      for (Path folder : folders(format)) {
        String table =
            declare(
                host,
                folder,
                "id INT, b BOOLEAN, l BIGINT, f FLOAT, nan DOUBLE, d DECIMAL(5,2), wide"
                    + " DECIMAL(38,18), s STRING, bin BINARY, dt DATE, ts TIMESTAMP, a ARRAY<INT>,"
                    + " m MAP<STRING,ARRAY<STRING>>, st STRUCT<n:INT,o:STRUCT<c:STRING>>",
                format,
                "");
        assertThat(
                host.query(
                    "SELECT id, b, l, f, nan, d, wide, s, hex(bin), dt, ts, a, m, st FROM "
                        + table))
            .isEqualTo(
                inEachFile(
                    folder,
                    "1\ttrue\t9223372036854775807\t0.1\tNaN\t-1.50"
                        + "\t12345678901234567890.123456789012345678\té \"日本\"\\\t00FF\t2021-03-04"
                        + "\t2021-07-01 12:00:00.123\t[1,null]\t{\"k\":[\"x\"]}"
                        + "\t{\"n\":1,\"o\":{\"c\":\"y\"}}",
                    "2\tfalse\t-1\tNULL\t2.5\tNULL\tNULL\t\t41\t1500-06-01\t1500-06-01 12:00:00"
                        + "\t[2,null]\t{\"k\":[\"x\"]}\t{\"n\":2,\"o\":{\"c\":\"y\"}}"));
      }
    }
  }

  @OnEveryHost(except = {Host.HIVE_2_3, Host.SPARK})
  void unionsInstantsAndMappedColumnsOpen(Host host) {
    for (String format : List.of("json", "avro")) {
      for (Path folder : folders("mapped-" + format)) {
        String table =
            declare(
                host,
                folder,
                "u UNIONTYPE<INT,STRING,STRUCT<x:INT>>, z TIMESTAMP WITH LOCAL TIME ZONE, price"
                    + " INT",
                format,
                "TBLPROPERTIES ('mapping.price'='unit price')");
        assertThat(host.query("SELECT * FROM " + table))
            .containsExactly(
                "{1:\"s\"}\t2020-12-31 16:00:00.5 America/Los_Angeles\t1",
                "{2:{\"x\":6}}\t2020-12-31 16:00:00.5 America/Los_Angeles\t2");
      }
    }
  }

  @OnEveryHost(except = Host.SPARK)
  void nanosecondsOpen(Host host) {
    String table = declare(host, STORED.resolve("2/nanos"), "ts TIMESTAMP", "avro", "");
    assertThat(host.query("SELECT * FROM " + table))
        .containsExactly("2021-07-01 12:00:00.123456789");
  }

  @OnEveryHost
  void avroValuesOpen(Host host) throws IOException {
    FunctionsIT.register(host);
    for (Path folder : folders("values")) {
      String table = declare(host, folder, "id INT, v BINARY", "avro", "");
      assertThat(host.query("SELECT id, avro_to_json(v) FROM " + table))
          .containsExactly(
              "1\t{\"d\":-1.50,\"dt\":\"2021-03-04\",\"ts\":\"%s\",\"m\":{\"k\":[\"x\"]},\"st\":{\"n\":1,\"o\":{\"c\":\"y\"}}}"
                  .formatted("2021-07-01T12:00:00.123Z"),
              "2\t{\"d\":null,\"dt\":\"1500-06-01\",\"ts\":\"%s\",\"m\":{\"k\":[\"x\"]},\"st\":{\"n\":2,\"o\":{\"c\":\"y\"}}}"
                  .formatted("1500-06-01T12:00:00Z"),
              "3\t{\"u\":\"x\",\"n\":7}");
    }
  }

  @Test
  void whatPxfWroteOpens() throws Exception {
    Greenplum database = new Greenplum("greenplum", "pxf-profiles.xml");
    Map<String, String> profiles =
        Map.of(
            "pxf-avro",
            "propolis:avro",
            "pxf-json",
            "propolis:json",
            "pxf-root",
            "propolis:json&ROOT=records");
    for (String name : profiles.keySet()) {
      for (Path folder : folders(name)) {
        assertThat(
                database.select(
                    "pxf:/" + folder + "?PROFILE=" + profiles.get(name),
                    "id int, n numeric(9,2), w numeric, t text, d date, tm time, ts timestamp, tz"
                        + " timestamptz, u uuid, a int[], j json"))
            .isEqualTo(
                inEachFile(
                    folder,
                    "1|-1.50|0.000000000000000000001|é|1500-06-01|05:06:07.123456|2021-03-04"
                        + " 05:06:07.123456|2021-03-04"
                        + " 03:06:07+00|123e4567-e89b-12d3-a456-426614174000|{1,NULL}|{\"k\":1}",
                    "2" + "|null".repeat(10)));
      }
    }
  }

  private static List<String[]> names(String kind) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path file : folders("names.txt")) {
      lines.addAll(Files.readAllLines(file));
    }
    List<String[]> names =
        lines.stream()
            .map(line -> line.split(" ", -1))
            .filter(words -> words[0].equals(kind))
            .toList();
    assertThat(names).isNotEmpty();
    return names;
  }

  @Test
  void classesAndFunctionsKeepTheirNames() throws IOException {
    try (ZipFile jar = new ZipFile(Project.BUNDLE.toFile())) {
      for (String[] words :
          Stream.concat(names("class").stream(), names("function").stream()).toList()) {
        String name = words[words.length - 1];
        assertThat(jar.getEntry(name.replace('.', '/') + ".class")).as(name).isNotNull();
      }
    }
    for (String[] function : names("function")) {
      assertThat(FunctionsIT.functionScript())
          .contains(" %s AS '%s';".formatted(function[1], function[2]));
    }
  }

  @OnEveryHost(
      except = {
        Host.HIVE_4_1,
        Host.HIVE_4_1_MR,
        Host.HIVE_4_2,
        Host.HIVE_4_0,
        Host.HIVE_3_1,
        Host.HIVE_2_3
      })
  void dataSourcesKeepTheirNames(Host spark) throws IOException {
    for (String[] source : names("source")) {
      Path folder = STORED.resolve("2/" + source[1].replace("propolis_", "") + "/by-spark");
      assertThat(spark.query("SELECT id FROM %s.`%s`".formatted(source[1], folder)))
          .containsExactly("1", "2");
    }
  }

  @Test
  void propertiesKeepTheirNamesAndValues() throws IOException {
    for (String[] property : names("property")) {
      assertThat(TableProperties.isRelevant(property[2]) || property[2].equals("avro.output.codec"))
          .as(property[2])
          .isTrue();
      Host.HIVE_4_1.run(
          "CREATE TABLE stored_property (s STRING, m %s) STORED AS PROPOLIS_%s TBLPROPERTIES ('%s'='%s'); DROP TABLE stored_property"
              .formatted(
                  property[1].equals("BLOB")
                      ? "BINARY"
                      : "MAP<STRING,STRING>, t DATE, d DECIMAL(5,2)",
                  property[1],
                  property[2],
                  property[3]));
    }
  }
}
