package io.propolis.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.ddl.Draft;
import io.propolis.cli.ddl.HiveColumns;
import io.propolis.cli.files.Names;
import io.propolis.cli.files.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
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
          1; null; '2'; '' | bigint
          1; 9223372036854775807 | bigint
          1; 9223372036854775808 | string
          1; 0.5; 1e-7; NaN | double
          1.50; 12.00 | double
          0.30000000000000004; -65.613616999999977 | double
          0.5; 9007199254740993 | string
          0.12345678901234567 | string
          1e400 | string
          1; '007' | string
          '12'; '13' | string
          true; 1 | string
          '2020-01-02'; '' | date
          '2020-01-02'; '2020-01-02T03:04:05Z' | timestamp
          '2020-01-02'; '2020-02-30' | string
          '2020-1-2' | string
          '1234-5-6 7:8' | string
          'Wed Oct 10 20:19:24 +0000 2018' | timestamp
          'Tue, 3 Jun 2008 11:05:30 GMT' | timestamp
          'Wed Oct 10 20:19:24 +0000 2018'; 'soon' | string
          [1]; []; [2.5] | array<double>
          [1]; 2 | string
          {'a':1}; {'B':'x'} | struct<a:bigint,b:string>
          {'17':1}; {'2020-01-02':2.5} | map<string,double>
          {}; null | map<string,string>
          {'a b':1,'a_b':'','Id':'','ID':''} | struct<a_b_2:bigint,a_b:string,id_2:string,id_3:string>
          {'Größe kg':'','名前':'','İl':'','🐝':''} | struct<größe_kg:string,名前:string,il:string,key:string>
          """)
  void widensWithoutLoss(String values, String expected, @TempDir Path folder) throws IOException {
    String lines =
        Arrays.stream(values.replace('\'', '"').split("; ", -1))
            .map(value -> "{\"n\":0,\"c\":" + value + "}\n")
            .collect(joining());
    assertThat(new HiveColumns(draft(folder, lines), HiveColumns.Use.HIVE).row().children().get(1))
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
            HiveColumns.Use.HIVE);
    assertThat(columns.row().children().get(0)).hasToString("map<string,struct<n:bigint>>");
    assertThat(columns.row().names()).hasSize(2001).endsWith("other_keys");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'data':{'the rows':[{'a':1}]}} | $.data['the rows'][*]
          {'page':1,'data':[{'a':1},{'a':2},{'a':3},{'a':4}]} |
          {'data':[{'a':1}],'meta':{}} |
          {'Records':[]}{'Records':[{'a':2}]} | $.Records[*]
          {'Records':[{'a':1}]}{'Records':[{'a':2}],'next':null} |
          {'Records':[{'a':1},7]} |
          {'Records':[{'a':1}]}{'Records':[{'a':2}]} | $.Records[*]
          {'id':1,'items':[{'a':1},{'a':2}]} {'id':2,'items':[]} |
          {'items':[{'a':1}]} {'other':1} |
          """)
  void findsWhereTheRowsAre(String text, String expected, @TempDir Path folder) throws IOException {
    assertThat(draft(folder, text.replace('\'', '"')).found().properties().get("propolis.rows"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t | 1700000000; 0; 1700000000.5 | seconds
          t | 1700000000000; 1500000000000 | millis
          time | 1700000000000; 86400000; -3000000000 | millis
          updatedAt | 1700000000000000 | micros
          birth_date | 19000; 300 | days
          t | 1700000000; 1700000000000 |
          t | 1700000000; 5 |
          user_id | 1700000000 |
          time | 12; 300 |
          """)
  void suggestsTheUnitThatFitsAllNumbers(
      String key, String values, String unit, @TempDir Path folder) throws IOException {
    String lines =
        Arrays.stream(values.split("; ", -1))
            .map(value -> "{\"" + key + "\":" + value + "}\n")
            .collect(joining());
    HiveColumns columns = new HiveColumns(draft(folder, lines), HiveColumns.Use.HIVE);
    assertThat(columns.row().children().get(0).kind().isNumber()).isTrue();
    assertThat(columns.fitting().notesFor(columns.row(), column -> true))
        .map(note -> note.substring(note.indexOf("propolis.")))
        .isEqualTo(
            unit == null
                ? List.of()
                : List.of("propolis.time.formats." + key.toLowerCase(Locale.ROOT) + "=" + unit));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'u%d':{'n':1} | 30 | 1
          'u%d':{'n':1} | 5000 | 1
          '%d':1 | 30 | 1
          'c%d':1 | 30 | 30
          'part%d':{'k%<d':1} | 30 | 30
          'address%d':{'n':1} | 3 | 3
          """)
  void takesARecordKeyedByIdsForOneMap(String member, int count, int columns, @TempDir Path folder)
      throws IOException {
    String text =
        IntStream.range(0, count).mapToObj(member::formatted).collect(joining(",", "{", "}"));
    assertThat(draft(folder, text.replace('\'', '"')).found().row().names()).hasSize(columns);
  }

  @Test
  void numbersManyNamesOfOneStem() {
    Names names = new Names(List.of("c_3"));
    List<String> made =
        IntStream.range(0, 50_000)
            .mapToObj(i -> names.unique(Names.ascii("键" + (char) ('一' + i % 20_000), "c")))
            .toList();
    assertThat(made).startsWith("c", "c_2", "c_4").endsWith("c_50001");
    assertThat(Set.copyOf(made)).hasSameSizeAs(made);
  }
}
