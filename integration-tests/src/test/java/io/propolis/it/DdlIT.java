package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.SerializedString;
import io.propolis.core.testing.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;

/** Real hosts run what {@code propolis ddl} prints. */
class DdlIT {
  private static void declare(Host host, String table, String path) throws IOException {
    Launcher.Run ddl =
        Launcher.propolis(
            Project.WORK, "ddl", path, "--name", table, "--for", host.isHive() ? "hive" : "spark");
    assertThat(ddl.status()).as(ddl.err()).isZero();
    host.run(ddl.out());
  }

  @OnEveryHost
  void hostileKeysAndPathsStayText(Host host) throws IOException {
    List<String> keys =
        List.of(
            "it's; DROP TABLE x --",
            "`tick`",
            "a\\b",
            "${env:HOME}",
            "line\nbreak\u001b",
            "日本",
            "🐝",
            "select",
            "Twin",
            "twin",
            "TWIN",
            "a.b",
            "1st",
            "day");
    String members =
        IntStream.range(0, keys.size())
            .mapToObj(
                i ->
                    '"' + new String(new SerializedString(keys.get(i)).asQuotedChars()) + "\":" + i)
            .collect(joining(","));
    String folder = host.folder("it's a; folder, too");
    Hdfs.write(
        folder + "/Day=2020-01-02/f",
        ("{" + members + ",\"nested\":{" + members + "}}").getBytes(UTF_8));
    declare(host, "hostile", Hdfs.FILES.getUri() + folder);
    String numbers =
        IntStream.range(0, keys.size()).mapToObj(String::valueOf).collect(joining("\t"));
    assertThat(
            host.query("SELECT * FROM hostile")
                .get(0)
                .replaceAll("\\{?\"[^\"]+\":|}", "")
                .replace(',', '\t'))
        .isEqualTo(numbers + "\t" + numbers + "\t2020-01-02");
  }

  @OnEveryHost
  void mergesAvroSchemasAndFindsPartitions(Host host) throws IOException {
    Hdfs.write(
        host.folder("merged") + "/p=1/f", AvroFiles.write("{'name':'n','type':'int'}", "{'n':1}"));
    Hdfs.write(
        host.folder("merged") + "/p=__HIVE_DEFAULT_PARTITION__/f",
        AvroFiles.write(
            "{'name':'N','type':'long'},{'name':'s','type':'string'}", "{'N':3000000000,'s':'x'}"));
    declare(host, "merged", Hdfs.FILES.getUri() + host.folder("merged"));
    assertThat(host.query("SELECT n, s FROM merged")).containsExactly("1\tNULL", "3000000000\tx");
    assertThat(host.query("SELECT n FROM merged WHERE p = '1'")).containsExactly("1");
  }

  @OnEveryHost
  void convertsToParquetAndOrcAsPrinted(Host host) throws IOException {
    Hdfs.write(
        host.folder("as_json") + "/f",
        "{'名前':{'größe':[1.5],'none':null},'by':{'17':1},'at':'Wed Oct 10 20:19:24 +0000 2018','e':null}"
            .replace('\'', '"')
            .getBytes(UTF_8));
    Hdfs.write(
        host.folder("as_avro") + "/f",
        AvroFiles.write(
            "{'name':'u','type':['null','long','bytes']},{'name':'n','type':'null'},{'name':'id','type':'int'},{'name':'ID','type':'int'}",
            "{'u':{'long':7},'n':null,'id':1,'ID':2}"));
    for (String table : List.of("as_json", "as_avro")) {
      declare(host, table, Hdfs.FILES.getUri() + host.folder(table));
      List<String> rows = host.run("SELECT * FROM " + table);
      assertThat(rows).singleElement().asString().containsPattern("1.5.*2018-10-10|7.*NULL\t1\t2");
      for (String format : List.of("PARQUET", "ORC")) {
        host.run("CREATE TABLE %s_%s STORED AS %<s AS SELECT * FROM %1$s".formatted(table, format));
        assertThat(host.run("SELECT * FROM " + table + "_" + format)).isEqualTo(rows);
      }
    }
  }

  @OnEveryHost
  void addsPartitionsWithEscapesAndBesideMarkers(Host host) throws IOException {
    String folder = host.folder("odd_parts");
    Hdfs.write(folder + "/h=05%3A00/f", "{\"n\":1}".getBytes(UTF_8));
    declare(host, "escaped_parts", Hdfs.FILES.getUri() + folder);
    assertThat(host.run("SELECT * FROM escaped_parts")).containsExactly("1\t05:00");
    Hdfs.write(folder + "/h=100%/f", "{\"n\":2}".getBytes(UTF_8));
    Hdfs.write(folder + "/h=a%2Fb/f", "{\"n\":3}".getBytes(UTF_8));
    Hdfs.write(folder + "/h=1_$folder$", new byte[0]);
    declare(host, "odd_parts", Hdfs.FILES.getUri() + folder);
    assertThat(host.query("SELECT * FROM odd_parts"))
        .containsExactly("1\t05:00", "2\t100%", "3\ta/b");
  }

  @Test
  void hiveReadsEveryPublicAvroFile() throws IOException {
    Path shared = SharedFiles.named("avro-files");

    Hdfs.mirror(shared);
    String[] names = shared.toFile().list();
    assertThat(names).isNotEmpty();
    for (String name : names) {
      String table = "public_" + name.replaceAll("\\W", "_");
      declare(Host.HIVE_4_1, table, Hdfs.FILES.getUri() + shared.resolve(name).toString());
      try (DataFileStream<GenericRecord> file =
          AvroFiles.open(Files.readAllBytes(shared.resolve(name)))) {
        Iterator<String> rows = Host.HIVE_4_1.run("SELECT * FROM " + table).iterator();
        for (GenericRecord record : file) {
          assertHolds(rows.next().split("\t", -1), record);
        }
        assertThat(rows).as(name).isExhausted();
      }
    }
  }

  /** Of values that Avro and Hive print in different ways, only that they are there. */
  private static void assertHolds(String[] cells, GenericRecord record) {
    for (Schema.Field field : record.getSchema().getFields()) {
      Object value = record.get(field.pos());
      boolean plain =
          value instanceof Number
              || value instanceof CharSequence
              || value instanceof Boolean
              || value instanceof GenericData.EnumSymbol;
      if (value == null || (plain && !field.schema().toString().contains("logicalType"))) {
        assertThat(cells[field.pos()]).as(field.name()).isEqualTo(Objects.toString(value, "NULL"));
      } else {
        assertThat(cells[field.pos()]).as(field.name()).isNotEqualTo("NULL");
      }
    }
  }
}
