package io.propolis.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.propolis.core.DataException;
import io.propolis.core.hive.HiveTesting;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.RepeatingFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.testing.Tables;
import io.propolis.json.table.JsonTable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Large and wide records in Hive's two modes. These run in the build's heap of 512 MB. */
class JsonScaleTest {
  private static final long WHOLE = Long.MAX_VALUE;

  private static JsonTable table(String columns, String... properties) {
    return new JsonTable(Tables.of(columns, properties));
  }

  private static String ints(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i + ":int").collect(joining(","));
  }

  @Test
  void aLongStringDoesNotMakeLaterBatchesLarge() {
    ByteSource file =
        new RepeatingFile(
            "{\"s\":\"" + "x".repeat(40 << 20) + "\"}\n",
            "{\"l\":[" + "1.5,".repeat(99_999) + "2]}\n",
            300,
            "");
    List<String> rows = new ArrayList<>();
    Scans.eachRow(
        table("s:string,l:array<decimal(9,2)>"),
        file,
        WHOLE,
        row ->
            rows.add(
                row.get(1) instanceof List<?> items
                    ? items.subList(99_998, items.size()).toString()
                    : String.valueOf(((String) row.get(0)).length())));
    assertThat(rows.get(0)).isEqualTo("41943040");
    assertThat(rows.subList(1, rows.size())).isEqualTo(Collections.nCopies(300, "[1.50, 2.00]"));
  }

  static Stream<Arguments> items() {
    return Stream.of(
        Arguments.of("struct<" + ints("f", 100) + ">", "{\"f1\":1}", 800),
        Arguments.of("decimal(9,2)", "1.5", 15_000),
        Arguments.of("string", "\"\"", 20_000),
        Arguments.of("array<int>", "[]", 20_000),
        Arguments.of("map<string,timestamp>", "{\"k\":null}", 5_000),
        Arguments.of("int", "1", 30_000));
  }

  private static ByteSource list(String item, int thousands) {
    return new RepeatingFile("{\"l\":[", (item + ",").repeat(1000), thousands, "null]}\n");
  }

  /** The first size is refused, and the first that is not must then fit. */
  @ParameterizedTest
  @MethodSource("items")
  void readsAListOrNamesTheLimitButNeverRunsOutOfMemory(String type, String item, int thousands) {
    JsonTable table = table("l:array<" + type + ">");
    assertThatThrownBy(() -> Scans.eachRow(table, list(item, thousands), WHOLE, row -> {}))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("propolis.max.record.memory");
    List<Integer> sizes = new ArrayList<>();
    int size = thousands;
    for (; sizes.isEmpty(); size = sizes.isEmpty() ? size * 3 / 4 : size) {
      ByteSource file = list(item, size);
      Throwable refusal =
          catchThrowable(
              () ->
                  HiveTesting.eachRow(
                      table, file, WHOLE, row -> sizes.add(((List<?>) row.get(0)).size())));
      if (refusal != null) {
        assertThat(refusal)
            .isInstanceOf(DataException.class)
            .hasMessageContaining("propolis.max.record.memory");
      }
    }
    assertThat(size).isLessThan(thousands);
    assertThat(sizes).containsExactly(size * 1000 + 1);
  }

  @Test
  void nullsTenThousandInvalidColumnsInRowMode() throws IOException {
    String record =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "\"c" + i + "\":\"x\"")
            .collect(joining(",", "{", ",\"n0\":7}\n"));
    List<Object> expected = new ArrayList<>(Collections.nCopies(10_000, null));
    expected.add(7L);
    assertThat(
            HiveTesting.rows(
                table(ints("c", 10_000) + ",n0:int", "propolis.invalid", "null"),
                MemoryFile.of(record.repeat(20))))
        .isEqualTo(Collections.nCopies(20, expected));
  }

  @Test
  void findsMapKeysWhoseHashesCollide() throws IOException {
    // "Aa" and "BB" have one hash, and so has any row of them.
    List<String> keys =
        IntStream.range(1 << 15, 1 << 16)
            .mapToObj(i -> Integer.toBinaryString(i).replace("0", "Aa").replace("1", "BB"))
            .toList();
    MemoryFile file =
        MemoryFile.of(
            IntStream.range(0, keys.size())
                .mapToObj(i -> "\"" + keys.get(i) + "\":" + i)
                .collect(joining(",", "{\"m\":{", "}}")));
    List<Integer> found = new ArrayList<>();
    HiveTesting.eachRow(
        table("m:map<string,int>"),
        file,
        file.length(),
        row ->
            keys.forEach(
                key ->
                    found.add(((IntWritable) ((Map<?, ?>) row.get(0)).get(new Text(key))).get())));
    assertThat(found).isEqualTo(IntStream.range(0, keys.size()).boxed().toList());
  }

  @Test
  void failsOnAFileThatIsCutAtALineEndWhileItIsRead(@TempDir java.nio.file.Path folder)
      throws IOException {
    File file = Files.writeString(folder.resolve("f"), "{\"a\":12}\n".repeat(200_000)).toFile();
    Configuration conf = new Configuration();
    ByteSource source = new HadoopFile(new org.apache.hadoop.fs.Path(file.toURI()), conf);
    try (RandomAccessFile writer = new RandomAccessFile(file, "rw")) {
      assertThatThrownBy(
              () -> Scans.eachRow(table("a:int"), source, file.length(), row -> cut(writer)))
          .isInstanceOf(DataException.class)
          .hasMessageContaining("the file is shorter than");
    }
  }

  private static void cut(RandomAccessFile file) {
    try {
      file.setLength(9 * 150_000);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
