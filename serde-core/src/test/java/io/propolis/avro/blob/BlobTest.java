package io.propolis.avro.blob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.core.DataException;
import io.propolis.core.hive.HiveTesting;
import io.propolis.core.hive.RowWritable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlobTest {
  @TempDir Path folder;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(folder.resolve("a b.db"), "A");
    Files.writeString(folder.resolve("empty"), "");
    Files.createDirectory(folder.resolve("_sub"));
  }

  private List<String> read(String columns, int wanted, String... properties) throws IOException {
    JobConf job = new JobConf();
    HiveTesting.forHive(columns, properties)
        .forEach((name, value) -> job.set((String) name, (String) value));
    job.set("mapreduce.input.fileinputformat.split.maxsize", "2");
    FileInputFormat.setInputPaths(job, folder.toString());
    BlobInputFormat format = new BlobInputFormat();
    List<String> rows = new ArrayList<>();
    for (InputSplit split : format.getSplits(job, 9)) {
      try (RecordReader<NullWritable, Writable> reader =
          format.getRecordReader(WritableUtils.clone(split, job), job, Reporter.NULL)) {
        RowWritable row = new RowWritable();
        while (reader.next(NullWritable.get(), row)) {
          rows.add(row.values().subList(0, wanted).toString());
        }
      }
    }
    return rows;
  }

  private List<String> readManifest(byte[] manifest, int wanted, String... properties)
      throws IOException {
    Files.write(folder.resolve("_list"), manifest);
    return read(
        "id:int,content:string",
        wanted,
        Stream.concat(Stream.of("propolis.manifest", "_list"), Stream.of(properties))
            .toArray(String[]::new));
  }

  @Test
  void givesARowForEachFile() throws IOException {
    assertThat(read("name:string,content:binary", 2))
        .containsExactlyInAnyOrder("[a b.db, 41]", "[empty, ]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "UTF-8;'1|a b.db\n2|empty\n3|a b.db\n'",
        "UTF-8;'\ufeff1 | a b.db \r\n\r\n  \r\n2|./empty\r\n03\t|a b.db'",
        "UTF-16LE;'\ufeff1|a b.db\r2|.\\empty\r3|a b.db'"
      })
  void readsManifestsAsPeopleSaveThem(String charset, String text) throws IOException {
    assertThat(readManifest(text.getBytes(Charset.forName(charset)), 2))
        .containsExactly("[1, A]", "[2, ]", "[3, A]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          2|absent ; there is no file
          2|_sub ; there is no file
          2|../outside ; not a name inside
          2|_sub\\..\\..\\outside ; not a name inside
          2|/outside ; not a name inside
          2|file:///outside ; not a name inside
          plum|empty ; "plum" does not fit int
          2,empty ; expected id|file
          """)
  void namesTheLineOfAFault(String line, String message) {
    assertThatThrownBy(() -> readManifest(("1|empty\r\n\r\n" + line).getBytes(UTF_8), 2))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("_list, line 3: ")
        .hasMessageContaining(message)
        .hasNoCause();
  }

  @Test
  void refusesAnOversizedFileOnlyIfItsBytesAreWanted() throws IOException {
    Files.writeString(folder.resolve("large"), "12345");
    byte[] manifest = "7|large".getBytes(UTF_8);
    assertThat(readManifest(manifest, 1, "propolis.max.record.bytes", "4")).containsExactly("[7]");
    assertThatThrownBy(() -> readManifest(manifest, 2, "propolis.max.record.bytes", "4"))
        .hasMessageContaining(
            "line 1: large, with 5 bytes, is larger than propolis.max.record.bytes");
  }

  @Test
  void refusesWrongTables() {
    assertThatThrownBy(() -> read("id:int", 1)).hasMessageContaining("has two columns");
    assertThatThrownBy(() -> read("id:int,b:binary", 1, "propolis.manifest", "../list"))
        .hasMessageContaining("inside the table's location");
    assertThatThrownBy(() -> read("id:int,b:binary", 1, "propolis.manifest", "absent"))
        .hasMessageContaining("does not exist");
  }

  @Test
  void followsNoLinkOutOfTheLocation(@TempDir Path outside) throws IOException {
    Files.writeString(outside.resolve("list"), "1|empty");
    Files.createSymbolicLink(folder.resolve("file"), outside.resolve("list"));
    Files.createSymbolicLink(folder.resolve("_folder"), outside);
    Files.createSymbolicLink(folder.resolve("inner"), folder.resolve("a b.db"));
    for (String name : List.of("file", "_folder/list")) {
      assertThatThrownBy(() -> readManifest(("1|" + name).getBytes(UTF_8), 2))
          .hasMessageContaining("line 1: " + name + " leads out");
      assertThatThrownBy(() -> read("id:int,b:binary", 1, "propolis.manifest", name))
          .hasMessageContaining("a link that leads out");
    }
    assertThat(readManifest("1|inner".getBytes(UTF_8), 2)).containsExactly("[1, A]");
  }
}
