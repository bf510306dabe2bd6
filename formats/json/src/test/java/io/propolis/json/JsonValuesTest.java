package io.propolis.json;

import static io.propolis.json.Json.failure;
import static io.propolis.json.Json.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.json.table.JsonTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonValuesTest {
  private static final String[] LENIENT = {"propolis.invalid", "null"};

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          boolean | True | true
          double | -Infinity | -Infinity
          double | 'NaN' | NaN
          string | [1, {'a' : 2}] | [1, {"a" : 2}]
          string | '\\ud83d\\udc1d' | 🐝
          string | 'a\\ud83d\\u0041\\udc1d' | a�A�
          struct<a:int,s:struct<b:int,c:int>> | [1,[2]] | [1, [2, null]]
          map<string,struct<a:int,b:int>> | {'k':{'_col1':2,'_col0':1,'a':3}} | {k=[3, 2]}
          array<int> | 5 | [5]
          array<int> | '[1, 2]' | [1, 2]
          array<string> | '[not json' | [[not json]
          array<string> | '{\\'a\\':1}' | [{"a":1}]
          array<struct<a:int>> | {'a':1} | [[1]]
          array<struct<a:int>> | '{\\'a\\':1}' | [[1]]
          map<string,int> | [ ] | {}
          map<int,array<int>> | {'1':[1],'2':[2],'01':[3,4]} | {2=[2], 1=[3, 4]}
          map<date,int> | {'2020-1-2':1,'2020-01-02':2} | {2020-01-02=2}
          map<string,int> | {'k':'plum','k':2} | {k=2}
          struct<a:int,b:array<int>> | ' {\\'b\\':\\'[7]\\'}' | [null, [7]]
          struct<a:array<int>> | {'a':['plum',1],'a':[2]} | [[2]]
          struct<a:int> | {'a':1,'A':'plum'} | [1]
          uniontype<int,string> | '12' | 1=12
          uniontype<string,int> | 12 | 1=12
          uniontype<int,double> | 1.5 | 1=1.5
          uniontype<int,bigint> | {'1':5} | 1=5
          uniontype<int,date> | '12' | 0=12
          uniontype<map<string,int>,int> | {'0':5} | 0={0=5}
          uniontype<struct<a:int>,struct<b:int>> | {'b':5} | 1=[5]
          uniontype<array<int>,array<string>> | [1,'x'] | 1=[1, x]
          timestamp with local time zone | '2020-01-01T01:00:00+01:00' | 2020-01-01T00:00
          """)
  void fits(String type, String json, String expected) {
    String line = "{'c':" + json + "}\n";
    assertThat(read(line.repeat(2), "c:" + type))
        .isEqualTo("[" + expected + "] [" + expected + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int | {} | c | null
          int | NaN | c | null
          binary | 'not base64!' | c | null
          binary | 1234 | c | null
          array<int> | [1,'plum',3] | c[] | [1, null, 3]
          array<int> | 'plum' | c[] | null
          array<int> | '[1,2.5]' | c[] | [1, null]
          map<int,array<int>> | {'1':[1],'x':[2]} | c{key} | null
          map<int,int> | {'':1} | c{key} | null
          map<string,int> | {'k':2,'k':'plum'} | c{value} | {k=null}
          struct<a:int> | [1,2] | c | null
          struct<a:string> | [{'a':'x'}] | c | null
          array<struct<a:array<int>>> | [[[1],2],[[3]]] | c[] | [null, [[3]]]
          struct<a:int> | 'words' | c | null
          struct<l:array<struct<a:int>>> | {'l':[{'a':'x'},{'a':'y','a':1}]} | c.l[].a | [[[null], [1]]]
          uniontype<int,date> | 'plum' | c | null
          """)
  void doesNotFit(String type, String json, String path, String nulled) {
    String line = "{'c':" + json + ",'d':1}\n";
    assertThat(failure(line, "c:" + type + ",d:int")).contains("column " + path + ": ");
    assertThat(read(line.repeat(2), "c:" + type + ",d:int", LENIENT))
        .isEqualTo("[" + nulled + ", 1] [" + nulled + ", 1]");
  }

  @Test
  void namesFileOffsetColumnValueTypeAndCure() {
    assertThat(
            failure("{'id':1}\n{'items':[{'qty':'plum'}]}", "id:int,items:array<struct<qty:int>>"))
        .isEqualTo(
            "data, byte 26: column items[].qty: \"plum\" does not fit int. To read such values as"
                + " NULL, set 'propolis.invalid'='null'");
  }

  @Test
  void keepsMessagesShortAndFreeOfControlCharacters() {
    assertThat(failure("{'a':1}\n\u001b[2J" + "x".repeat(5000), "a:int"))
        .doesNotContain("\u001b")
        .hasSizeLessThan(300);
  }

  @Test
  void ignoresInvalidValuesInWhatIsNotRead() {
    JsonTable table = Json.table("a:int,s:struct<good:int,bad:int,worse:array<int>>");
    MemoryFile file =
        Json.file("{'a':'plum','s':{'good':1,'bad':'plum','worse':['x']}}\n".repeat(9));
    assertThat(Scans.select(table, file, "s.good"))
        .hasSize(9)
        .allMatch(row -> row.toString().equals("[null, [1, null, null]]"));
    assertThat(Scans.select(table, file))
        .isEqualTo(Collections.nCopies(9, Arrays.asList(null, null)));
  }

  @Test
  void matchesKeysInOtherScripts() {
    ColumnType row =
        ColumnType.struct(
            List.of("größe", "имя", "οδος"), Collections.nCopies(3, ColumnType.of(Kind.INT)));
    JsonTable table = new JsonTable(new Table(row, new TableProperties(Map.of()), Engine.PLAIN));
    assertThat(read(table, Json.file("{'gr\\u00f6\\u00dfe':1,'ИМЯ':2,'ΟΔΟΣ':3}")))
        .isEqualTo("[1, 2, 3]");
    assertThat(failure(table, MemoryFile.of("{\"größe\":1}".getBytes(ISO_8859_1))))
        .contains("column größe", "serialization.encoding");
  }

  @Test
  void tellsAPredictedKeyFromOneThatDiffersInAnyByte() {
    for (int length = 1; length < 45; length++) {
      String name = "k".repeat(length);
      StringBuilder lines = new StringBuilder();
      List<List<Object>> expected = new ArrayList<>();
      for (int place = 0; place <= length; place++) {
        String other = name.substring(0, place) + "x" + name.substring(Math.min(place + 1, length));
        lines
            .append(("{'" + name + "':1}\n").repeat(2))
            .append("{'")
            .append(other)
            .append("':2}\n");
        expected.addAll(List.of(List.of(1L), List.of(1L), Collections.singletonList(null)));
      }
      assertThat(Scans.rows(Json.table(name + ":int"), Json.file(lines.toString())))
          .isEqualTo(expected);
    }
  }

  @Test
  void takesMoreKindsOfKeyThanItRemembers() {
    String lines =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "{'key" + i + "':0,'" + (i < 19_000 ? "ab" : "AB") + "':" + i + "}\n")
            .collect(joining());
    assertThat(Scans.rows(Json.table("ab:int"), Json.file(lines)))
        .isEqualTo(LongStream.range(0, 20_000).mapToObj(i -> List.<Object>of(i)).toList());
  }
}
