package io.propolis.json;

import static io.propolis.json.Json.failure;
import static io.propolis.json.Json.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.json.table.JsonTable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLayoutTest {
  private static final String ROWS = "[1, é] [2, null] [3, c]";
  private static final String LINES = "{'a':1,'b':'é'}\n{'a':2}\n{'a':3,'b':'c'}\n";

  static Stream<String> layouts() {
    return Stream.of(
        LINES,
        LINES.strip(),
        LINES.replace("\n", "\r\n"),
        LINES.replace("\n", "\r"),
        LINES.replace("\n", ""),
        LINES.replace("\n", ",\n"),
        "\n\n   " + LINES.replace("\n", " \n\n\t"),
        "\ufeff" + LINES.replace("\n", "\n\ufeff"),
        "\ufeff\n" + LINES,
        "{\n 'a': 1,\n 'b': 'é'\n}\n{\n'a': 2\n}{'a':3,'b':'c'}",
        "[{'a':1,'b':'é'},{'a':2},{'a':3,'b':'c'}]",
        "\ufeff[\r\n{'a':1,'b':'é'},\r\n{'a':2},\r\n{'a':3,'b':'c'}\r\n]\r\n",
        "[]\n[{'a':1,'b':'é'}]\n[{'a':2},{'a':3,'b':'c'}]\n",
        "{'a':1,'b':'é'}\n[]\n[{'a':2},{'a':3,'b':'c'}]\n",
        "[[1,'é'],[2],[3,'c']]",
        "[\n [1,'é'],\n {'a':2},\n [3,'c']\n]\n",
        "\u001e" + LINES.replace("\n{", "\n\u001e{"),
        "\u001e{\n 'a': 1,\n 'b': 'é'\n}\n\u001e{'a':2}\n\u001e{'a':3,'b':'c'}\n",
        "{'a':1,'b':'é'}\n{\n  'x': [\n{'a':9},\n{'a':9}\n],\n  'a': 2\n}\n{'a':3,'b':'c'}",
        "{'a':1,'b':'é'}\n[\n{'a':2},\n{'a':3,'b':'c'}\n]\n",
        "[1,'é']\n[2]\n{'_col0':3,'_col1':'c'}");
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void givesEachRowOnceInEveryLayoutAndSplit(String text) {
    JsonTable table = Json.table("a:int,b:string");
    assertThat(read(table, Json.file(text))).isEqualTo(ROWS);
    Scans.assertAnySplitGives(table, Json.file(text), Scans.rows(table, Json.file(text)));
    Scans.assertAnySplitGives(
        Json.buffered(table, 2), Json.file(text), Scans.rows(table, Json.file(text)));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void givesAnErrorOrTheFirstRowsWhereverTheFileIsCut(String text) {
    JsonTable table = Json.table("a:int,b:string");
    byte[] bytes = text.replace('\'', '"').getBytes(UTF_8);
    List<List<Object>> all = Scans.rows(table, MemoryFile.of(bytes));
    for (int cut = 0; cut < bytes.length; cut++) {
      String kept = new String(bytes, 0, cut, UTF_8);
      MemoryFile file = MemoryFile.of(Arrays.copyOf(bytes, cut));
      boolean betweenValues =
          !kept.endsWith("\ufffd")
              && kept.chars()
                      .map(c -> c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0)
                      .sum()
                  == 0;
      if (betweenValues) {
        List<List<Object>> rows = Scans.rows(table, file);
        assertThat(rows).isEqualTo(all.subList(0, rows.size()));
        assertThat(rows.size())
            .isGreaterThanOrEqualTo(
                (int) kept.replace("{\"a\":9}", "").chars().filter(c -> c == '}').count());
      } else {
        assertThat(failure(table, file)).startsWith("data, byte ");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n", "[]", "[\n]\n", "\ufeff"})
  void findsNoRowsInAnEmptyFile(String text) {
    assertThat(read(text, "a:int")).isEmpty();
  }

  @Test
  void endsAMalformedRecordWithItsIndentedLinesInEverySplit() {
    JsonTable table = Json.table("a:int", "propolis.malformed", "null");
    MemoryFile file =
        Json.file(
            "a title\n"
                + "{'a':1}\n"
                + "{'x':[\n"
                + "  {'a':9},\n\n"
                + "\t{'a':9}]}\n"
                + "{'a':2} junk {'a':9}\n"
                + "  {'a':9}\n"
                + "7\n"
                + "{'a':3}\n"
                + "  {'a':4}\n"
                + "{'a':");
    assertThat(read(table, file))
        .isEqualTo("[null] [1] [null] [2] [null] [9] [null] [3] [4] [null]");
    Scans.assertAnySplitGives(table, file, Scans.rows(table, file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\n  'a': 1,\n  'b': {'a':2}", "oops", "{'a':\n'cut"})
  void namesTheLayoutPropertyIfAMalformedStartLeavesItInDoubt(String text) {
    assertThat(failure(text, "a:int", "propolis.malformed", "skip")).contains("propolis.layout");
    assertThat(read(text, "a:int", "propolis.malformed", "skip", "propolis.layout", "lines"))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'a':1},{'a':2}",
        "[{'a':1},,{'a':2}]",
        "[{'a':1} {'a':2}]",
        "{\n'a':1}\n{'a':x}\n{'a':3}",
        "[{'a':1}]]"
      })
  void failsOnADamagedDocumentWhateverThePolicy(String text) {
    assertThat(failure(text, "a:int", "propolis.malformed", "skip"))
        .contains("document is cut or damaged");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          $.Records[*] | {'n':12345,'x':{'Records':[{'a':9}]},'records':[{'a':1},{'a':2}],'y':[[],'z']}{'Records':[]}{'Records':null} | [1] [2]
          $.Records | {'Records':[{'a':1},{'a':2}]} {'Records':{'a':3}} | [1] [2] [3]
          $.days[*].events[*] | {'days':[{'events':[{'a':1}]},{},{'events':[{'a':2}]}]} | [1] [2]
          $.byId.* | {'byId':{'x':{'a':1},'y':{'a':2}}} | [1] [2]
          $.Records[*] | {'Records':[{'a':1}],'records':[{'a':9}]} {'RECORDS':[{'a':9}],'Records':[{'a':2}]} | [1] [2]
          $.Records[*] | {'Records':[{'a':9}],'Records':[{'a':1},null]} {'records':7,'RECORDS':[[2]]} | [1] [null] [2]
          $.οδος[*] | {'ΟΔΟΣ':[{'a':1}]} | [1]
          $.data | {'data':[[1],null,[2]]} {'data':[3]} {'data':null} | [1] [null] [2] [3]
          $.byId.* | {'byId':{'x':null,'y':[2]}} | [null] [2]
          $[*] | [[1],[2]] | [1] [2]
          $[1][*] | [{'page':1},[{'a':1}]] | [1]
          """)
  void findsRecordsInsideDocuments(String path, String text, String expected) {
    assertThat(read(text, "a:int", "propolis.rows", path)).isEqualTo(expected);
    JsonTable lines = Json.table("a:int", "propolis.rows", path, "propolis.layout", "lines");
    MemoryFile twice = Json.file(text + "\n" + text);
    assertThat(read(lines, twice)).isEqualTo(expected + " " + expected);
    Scans.assertAnySplitGives(lines, twice, Scans.rows(lines, twice));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'Rekords':[{'a':1}]}",
        "{}",
        "{'Records':{'a':1}}",
        "{'Records':'none'}",
        "[{'a':1}]",
        "{'Records':[7]}"
      })
  void neverTakesAWrongRowsPathForAnEmptyFile(String text) {
    assertThat(failure(text, "a:int", "propolis.rows", "$.Records[*]"))
        .contains("malformed record");
    assertThat(
            read(
                text + "{'Records':[{'a':5}]}",
                "a:int",
                "propolis.rows",
                "$.Records[*]",
                "propolis.malformed",
                "skip"))
        .isEqualTo("[5]");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-16LE,true",
    "UTF-16BE,true",
    "UTF-32LE,true",
    "UTF-16LE,false",
    "windows-1252,false",
    "IBM037,false"
  })
  void readsOtherCharsetsByTheirMarkOrTheProperty(String charset, boolean marked) {
    MemoryFile file =
        MemoryFile.of(
            ((marked ? "\ufeff" : "") + LINES.replace('\'', '"'))
                .getBytes(Charset.forName(charset)));
    JsonTable table =
        marked
            ? Json.table("a:int,b:string")
            : Json.table("a:int,b:string", "serialization.encoding", charset);
    assertThat(read(table, file)).isEqualTo(ROWS);
    Scans.assertAnySplitGives(table, file, Scans.rows(table, file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "UTF-16LE", "UTF-16BE"})
  void namesTheEncodingPropertyWhenItIsNeeded(String charset) {
    assertThat(
            failure(
                Json.table("a:int,b:string"),
                MemoryFile.of(LINES.replace('\'', '"').getBytes(Charset.forName(charset)))))
        .contains("serialization.encoding");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [null,{'a':1}] | [null, null] [1, null]
          [null] | [null, null]
          [[],[1]] | [null, null] [1, null]
          null~{'a':1}~null null,~ | [null, null] [1, null] [null, null] [null, null]
          [null,[2]]~[1,[3]] | [null, [2]] [1, [3]]
          [null,2] | [null, [2]]
          """)
  void tellsAListOfRecordsFromARowByPosition(String text, String expected) {
    assertThat(read(text.replace('~', '\n'), "a:int,l:array<int>")).isEqualTo(expected);
  }

  @Test
  void refusesARowOfMoreValuesThanColumnsWhateverIsRead() {
    assertThatThrownBy(() -> Scans.select(Json.table("a:int"), Json.file("[1,'secret']")))
        .hasMessageContaining("an array of 2 values has more than there are columns (1)")
        .hasMessageNotContaining("secret");
    assertThat(read("[1,2]\n[3]", "a:int", "propolis.invalid", "null")).isEqualTo("[null] [3]");
    assertThat(read("[1,2,3]", "a:int,z:int", "propolis.path.z", "$[2]")).isEqualTo("[1, 3]");
  }

  @Test
  void failsWhereWhatDecidesIsTooFarAhead() {
    String large = "[" + "[1],".repeat(300_000) + "[1]]";
    assertThat(Scans.rows(Json.table("a:int"), Json.file(large)))
        .hasSize(300_001)
        .containsOnly(List.of(1L));
    assertThat(failure(large + "\n[[2]]", "a:int", "propolis.malformed", "skip"))
        .contains("'$[*]'");
    assertThat(
            failure(
                "{'r':" + large + ",'R':[]}",
                "a:int",
                "propolis.rows",
                "$.R[*]",
                "propolis.malformed",
                "skip"))
        .contains("a second key");
  }

  @Test
  void followsDotsInKeysToTheRowsAndBlankLinesOnRequest() {
    assertThat(
            read("{'a.b':[{'a':1}]}", "a:int", "propolis.rows", "$.a_b[*]", "dots.in.keys", "true"))
        .isEqualTo("[1]");
    JsonTable table = Json.table("a:int", "text.null.empty.line", "true");
    MemoryFile file = Json.file("\r\n{'a':1}\r\n \r\n{'a':2}\n\n{'a':3}\n");
    assertThat(read(table, file)).isEqualTo("[null] [1] [null] [2] [null] [3]");
    Scans.assertAnySplitGives(table, file, Scans.rows(table, file));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void failsOnAFileThatIsShorterThanItsSplit(String text) {
    JsonTable table = Json.table("a:int,b:string", "propolis.malformed", "skip");
    MemoryFile file = Json.file(text);
    for (int start : new int[] {0, 5, file.length(), file.length() + 3}) {
      assertThatThrownBy(() -> Scans.rows(table, file, start, file.length() + 9 - start))
          .hasMessageContaining("the file is shorter than");
    }
  }

  @Test
  void neverSkipsAFileOfAnotherFormat() {
    Map.of(
            "PAR1\u0015\u0004\n{'a':1}",
            "Parquet",
            "ORC\n\u0006",
            "ORC",
            "Obj\u0001\n",
            "Avro",
            "SEQ\u0006x",
            "sequence file",
            "a,b\n1,2\n",
            "CSV",
            "<a/>",
            "XML",
            "y\u0001\u0002\u0003\u0004\n{'a':1}",
            "binary",
            "{\0'\0a\0",
            "UTF-16")
        .forEach(
            (text, kind) -> {
              for (String layout : List.of("auto", "lines", "document")) {
                assertThat(
                        failure(
                            text, "a:int", "propolis.malformed", "skip", "propolis.layout", layout))
                    .contains(kind);
              }
            });
  }
}
