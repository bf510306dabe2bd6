package io.propolis.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.SerializedString;
import io.propolis.cli.ddl.Dialect;
import io.propolis.cli.ddl.Draft;
import io.propolis.cli.ddl.HiveColumns;
import io.propolis.cli.files.FaultReport;
import io.propolis.cli.files.Names;
import io.propolis.cli.files.Source;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.testing.RandomValues;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  private static Draft draft(Path folder, String text) throws IOException {
    Files.writeString(folder.resolve("data"), text);
    return Draft.of(Source.of(List.of(folder.toString())), Map.of(), Long.MAX_VALUE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1; null; '2'; '' | int
          1; 2147483648 | bigint
          1; 9223372036854775808 | decimal(38,0)
          1; 0.5; 1e-7; NaN | double
          1.50; 12.00 | decimal(18,2)
          0.5; 9007199254740993 | decimal(18,1)
          1e400 | string
          1; '007' | string
          '12'; '13' | string
          true; 1 | string
          '2020-01-02'; '' | date
          '2020-01-02'; '2020-01-02T03:04:05Z' | timestamp
          '2020-01-02'; '2020-02-30' | string
          [1]; []; [2.5] | array<double>
          [1]; 2 | string
          {'a':1}; {'B':'x'} | struct<a:int,b:string>
          {'17':1}; {'2020-01-02':2.5} | map<string,double>
          {}; null | map<string,string>
          {'a b':1,'a_b':2,'Id':3,'ID':4} | struct<a_b_2:int,a_b:int,id_2:int,id_3:int>
          """)
  void widensWithoutLoss(String values, String expected, @TempDir Path folder) throws IOException {
    String lines =
        Arrays.stream(values.replace('\'', '"').split("; ", -1))
            .map(value -> "{\"n\":0,\"c\":" + value + "}\n")
            .collect(joining());
    assertThat(new HiveColumns(draft(folder, lines), Dialect.HIVE).row().children().get(1))
        .hasToString(expected);
  }

  @Test
  void makesAMapOfManyRareKeysAndKeepsColumnsPastTheLimit(@TempDir Path folder) throws IOException {
    HiveColumns columns =
        new HiveColumns(
            draft(
                folder,
                IntStream.range(0, 2100)
                    .mapToObj(i -> "{\"m\":{\"user_" + i + "\":{\"n\":1}},\"k" + i + "\":1}\n")
                    .collect(joining())),
            Dialect.HIVE);
    assertThat(columns.row().children().get(0)).hasToString("map<string,struct<n:int>>");
    assertThat(columns.row().names()).hasSize(2001).endsWith("other_keys");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'page':1,'data':{'the rows':[{'a':1},{'a':2},{'a':3},{'a':4}]}} | $.data['the rows'][*]
          {'Records':[{'a':1}]}{'Records':[{'a':2}]} | $.Records[*]
          {'id':1,'items':[{'a':1},{'a':2}]} {'id':2,'items':[]} |
          {'items':[{'a':1}]} {'other':1} |
          """)
  void findsWhereTheRowsAre(String text, String expected, @TempDir Path folder) throws IOException {
    assertThat(draft(folder, text.replace('\'', '"')).properties().get("propolis.rows"))
        .isEqualTo(expected);
  }

  /** No key may be left over either, so the table is made to refuse any. */
  @Property(seed = "9", tries = 400)
  void checkFindsNoFaultInWhatDdlDeclares(@ForAll long seed) throws IOException {
    Random random = new Random(seed);

    List<String> records =
        Stream.generate(
                () ->
                    "{\"id\":1,\"c\":"
                        + value(random, new Random(seed), 3)
                        + ","
                        + object(random, 2).substring(1))
            .limit(1L + random.nextInt(12))
            .toList();
    Path folder = Files.createTempDirectory("inference");
    try {
      Files.writeString(
          folder.resolve("data"),
          random.nextBoolean()
              ? String.join("\n", records)
              : "{\"all\":[" + String.join(",\n", records) + "]}");
      Source source = Source.of(List.of(folder.toString()));
      TableFormat table = FileTable.of(source, null, Map.of(), Long.MAX_VALUE).format();
      Map<String, String> strict = new HashMap<>(table.table().properties().asMap());
      strict.put("text.ignore.extra.fields", "false");
      TableFormat unforgiving =
          new JsonTable(
              new Table(table.table().row().type(), new TableProperties(strict), Engine.PLAIN));
      FaultReport report = new FaultReport(unforgiving);
      report.read(source.files().iterator().next().bytes(), source.bytes());
      assertThat(report.toLines()).singleElement().asString().endsWith("no faults");
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  /**
   * Kinds come from {@code kinds}, so that a second random source with the same seed repeats a
   * shape.
   */
  private static String value(Random random, Random kinds, int depth) {
    return switch ((random.nextInt(30) == 0 ? random : kinds).nextInt(depth == 0 ? 9 : 12)) {
      case 0 -> "null";
      case 1 -> "" + random.nextBoolean();
      case 2 -> "" + RandomValues.whole(random, 1 + kinds.nextInt(64));
      case 3 -> "" + RandomValues.floating(random);
      case 4 ->
          RandomValues.decimal(random, 1 + kinds.nextInt(45), random.nextInt(1 + kinds.nextInt(20)))
              .toString();
      case 5 -> quote(RandomValues.text(random));
      case 6 ->
          quote(RandomValues.time(random) + List.of("", "Z", "+14:00").get(random.nextInt(3)));
      case 7 -> quote(RandomValues.time(random).toLocalDate().toString());
      case 8 ->
          List.of("7", "\"7\"", "\"07\"", "\"\"", "\"1.5\"", "1e2", "-0").get(random.nextInt(7));
      case 9 -> {
        long elementKinds = kinds.nextLong();
        yield Stream.generate(() -> value(random, new Random(elementKinds), depth - 1))
            .limit(random.nextInt(4))
            .collect(joining(",", "[", "]"));
      }
      default -> object(random, depth - 1);
    };
  }

  private static String object(Random random, int depth) {
    List<String> keys =
        List.of("a", "A", "b c", "b_c", "é", "É", "", "_col1", "12", "ſ", "s", "key");
    return Stream.generate(() -> keys.get(random.nextInt(keys.size())))
        .limit(1L + random.nextInt(4))
        .map(key -> quote(key) + ":" + value(random, new Random(key.hashCode() * 7919L), depth))
        .collect(joining(",", "{", "}"));
  }

  private static String quote(String text) {
    return '"' + new String(new SerializedString(text).asQuotedChars()) + '"';
  }

  @Test
  void numbersManyNamesOfOneStem() {
    Names names = new Names(List.of("c_3"));
    List<String> made =
        IntStream.range(0, 50_000)
            .mapToObj(i -> names.unique(Names.legal("键" + (char) ('一' + i % 20_000), "c")))
            .toList();
    assertThat(made).startsWith("c", "c_2", "c_4").endsWith("c_50001");
    assertThat(Set.copyOf(made)).hasSameSizeAs(made);
  }
}
