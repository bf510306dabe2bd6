package io.propolis.json;

import static io.propolis.json.Json.failure;
import static io.propolis.json.Json.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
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
            .isGreaterThanOrEqualTo((int) kept.chars().filter(c -> c == '}').count());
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
    assertThat(read(table, file)).isEqualTo("[null] [1] [null] [2] [null] [null] [3] [4] [null]");
    Scans.assertAnySplitGives(table, file, Scans.rows(table, file));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{\n  'a': 1,\n  'b': {'a':2}", "{'a':1\n  {'a':2}\n", "oops", "{'a':\n'cut"})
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
}
