package io.propolis.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.core.hive.HiveTesting;
import io.propolis.core.hive.RowWritable;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.testing.Tables;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSerDeTest {
  private static JsonSerDe serDe(Properties properties) throws SerDeException {
    JsonSerDe serDe = new JsonSerDe();
    serDe.initialize(new Configuration(false), properties, null);
    return serDe;
  }

  private static List<?> row(JsonSerDe serDe, String line) throws SerDeException {
    return (List<?>) serDe.deserialize(new Text(line.replace('\'', '"')));
  }

  private static String rewrite(String line, String columns, String... properties)
      throws SerDeException {
    JsonSerDe serDe = serDe(HiveTesting.forHive(columns, properties));
    return serDe
        .serialize(row(serDe, line), serDe.getObjectInspector())
        .toString()
        .replace('"', '\'');
  }

  @Test
  void failsOnlyOnTheInvalidValuesThatAreAskedForWhateverTheHints() throws SerDeException {
    for (String hint : List.of("", "0", "1,1,2", "9")) {
      Configuration conf = new Configuration(false);
      conf.set("hive.io.file.readcolumn.ids", hint);
      JsonSerDe serDe = new JsonSerDe();
      serDe.initialize(conf, HiveTesting.forHive("a:int,b:int,s:struct<x:int,y:int>"), null);
      for (int i = 0; i < 2; i++) {
        List<?> row = row(serDe, "{'a':" + i + ",'b':'plum','s':{'x':'pear','y':5}}");
        assertThat(row.get(0)).isEqualTo(new IntWritable(i));
        assertThat(((List<?>) row.get(2)).get(1)).isEqualTo(new IntWritable(5));
        assertThatThrownBy(() -> row.get(1).toString()).hasMessageContaining("column b: \"plum\"");
        assertThatThrownBy(() -> ((List<?>) row.get(2)).get(0).toString())
            .hasMessageContaining("column s.x: \"pear\"");
      }
    }
  }

  @Test
  void givesEachElementItsOwnWritable() throws SerDeException {
    assertThat(
            row(
                serDe(HiveTesting.forHive("l:array<struct<n:int,s:string>>")),
                "{'l':[{'n':1,'s':'a'},{'n':2,'s':'b'}]}"))
        .hasToString("[[[1, a], [2, b]]]");
  }

  @Test
  void takesOnlyTheTablesPropertiesWhereSparkPassesThemAsDefaults() throws SerDeException {
    Properties partition = new Properties(HiveTesting.forHive("a:int,added:int", "mapping.a", "x"));
    partition.putAll(HiveTesting.forHive("a:int"));
    assertThat(row(serDe(partition), "{'x':1,'added':2}")).hasToString("[1, 2]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a':1}",
        "\ufeff{'a':1}",
        " {'a':1}, \r",
        "[{'a':1}]",
        "[{'a':1}],",
        "{\n'a':1\n}"
      })
  void takesOneRecordFromALine(String line) throws SerDeException {
    assertThat(row(serDe(HiveTesting.forHive("a:int")), line)).hasToString("[1]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "  ", "[]", "{'a':1} x", "[{'a':1},]", "[{'a':1}", "{'a':1}{'a':"})
  void namesTheStorageFormatForALineThatIsNotOneRecord(String line) throws SerDeException {
    assertThatThrownBy(() -> row(serDe(HiveTesting.forHive("a:int")), line))
        .hasMessageContaining("PROPOLIS_JSON");
    assertThat(row(serDe(HiveTesting.forHive("a:int", "ignore.malformed.json", "true")), line))
        .hasToString("[null]");
  }

  @Test
  void neverTurnsSeveralRecordsIntoOneRow() {
    assertThatThrownBy(
            () ->
                row(
                    serDe(HiveTesting.forHive("a:int", "ignore.malformed.json", "true")),
                    "{'a':1},{'a':2}"))
        .hasMessageContaining("several records");
    assertThatThrownBy(
            () -> row(serDe(HiveTesting.forHive("a:int", "propolis.malformed", "skip")), "{}"))
        .hasMessageContaining("needs STORED AS PROPOLIS_JSON");
  }

  @Test
  void decodesLinesInTheTablesCharset() throws SerDeException {
    assertThat(
            serDe(HiveTesting.forHive("s:string", "serialization.encoding", "ISO-8859-1"))
                .deserialize(new Text("{\"s\":\"é\"}".getBytes(ISO_8859_1))))
        .hasToString("[é]");
  }

  @Test
  void writesByTheTablesProperties() throws SerDeException {
    assertThat(
            rewrite(
                "{'part-no':'é🐝','m':{'k':null}}",
                "p:string,n:int,m:map<string,int>",
                "mapping.p",
                "part-no"))
        .isEqualTo("{'part-no':'é🐝','m':{'k':null}}");
    assertThat(rewrite("{}", "n:int", "explicit.null", "true")).isEqualTo("{'n':null}");
    assertThat(rewrite("{'b':'kiln'}", "b:binary", "json.binary.format", "rawstring"))
        .isEqualTo("{'b':'kiln'}");
    assertThat(
            rewrite(
                "{'\\u00e9':'\\u00e9'}",
                "s:string",
                "mapping.s",
                "é",
                "serialization.encoding",
                "latin1"))
        .isEqualTo("{'\\u00E9':'\\u00E9'}");
    assertThat(rewrite("{'u':5,'d':NaN,'c':'a '}", "u:uniontype<string,int>,d:double,c:char(3)"))
        .isEqualTo("{'u':{'1':5},'d':'NaN','c':'a'}");
  }

  @Test
  void refusesToWriteWhatWouldNotReadBack() throws SerDeException {
    assertThatThrownBy(() -> rewrite("{}", "a:int", "propolis.path.a", "$.x.y"))
        .hasMessageContaining("Cannot write to a table with");
    assertThatThrownBy(() -> rewrite("{}", "a:string", "propolis.error.column", "a"))
        .hasMessageContaining("Cannot write to a table with");
    assertThatThrownBy(() -> rewrite("{}", "a:int,b:int", "mapping.a", "b"))
        .hasMessageContaining("the same key");
    JsonSerDe serDe = serDe(HiveTesting.forHive("s:string"));
    assertThatThrownBy(
            () -> serDe.serialize(List.of(new Text(new byte[] {-1})), serDe.getObjectInspector()))
        .hasMessageContaining("is not UTF-8");
    assertThat(serDe.serialize(List.of(new Text("ok")), serDe.getObjectInspector()))
        .hasToString("{\"s\":\"ok\"}");
  }

  @Test
  void servesAPlainHadoopJob(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.json"), "{\"x\\\\y\":1}\n{\"x\\\\y\":2}");
    JobConf job = new JobConf();
    HiveTesting.forHive("a:int", "mapping.a", "x\\y")
        .forEach((name, value) -> job.set((String) name, (String) value));
    FileInputFormat.setInputPaths(job, folder.toUri().toString());
    JsonInputFormat format = new JsonInputFormat();
    List<String> rows = new ArrayList<>();
    for (InputSplit split : format.getSplits(job, 5)) {
      try (RecordReader<NullWritable, Writable> reader =
          format.getRecordReader(split, job, Reporter.NULL)) {
        RowWritable row = (RowWritable) reader.createValue();
        while (reader.next(reader.createKey(), row)) {
          rows.add(row.values().toString());
        }
      }
    }
    assertThat(rows).containsExactly("[1]", "[2]");
  }

  @Property(seed = "15", tries = 400)
  void rowsHoldWhatBatchesDoAndAreWrittenBackUnchanged(@ForAll long seed) throws IOException {
    RandomJson generator = new RandomJson(new Random(seed), false);
    JsonTable table = new JsonTable(Tables.of(generator.fields(3)));
    MemoryFile file = generator.lines(table.table().row().type(), 10);
    assertThat(HiveTesting.rows(table, file)).isEqualTo(Scans.rows(table, file));
  }
}
