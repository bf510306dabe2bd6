package io.propolis.pxf;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the stock profiles of PXF 6.10 hand to the database, which then parses it. */
class StockTest {
  private static final String JSON = "data?PROFILE=json";

  private Pxf pxf;

  @BeforeEach
  void start(@TempDir Path folder) {
    pxf = new Pxf(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          date | 20200102 | 20200102
          date | '01/02/2020' | 01/02/2020
          date | '2020-01-02 03:04:05' | 2020-01-02 03:04:05
          timestamp | '2020-01-02T03:04:05+02:00' | 2020-01-02T03:04:05+02:00
          timestamp | 'Fri Jun 07 22:45:02 +0000 2013' | Fri Jun 07 22:45:02 +0000 2013
          timestamptz | '2020-01-02 03:04:05 PST' | 2020-01-02 03:04:05 PST
          timestamp[] | ['2020-01-02T03:04:05+02:00'] | {"2020-01-02T03:04:05+02:00"}
          numeric | 45678.00002340089 | 45678.00002340089
          numeric | 1.50 | 1.5
          numeric | -100.0 | -1E+2
          numeric(5,2) | 'NaN' | NaN
          numeric[] | [1.0, 2.50] | {"1","2.5"}
          text | {'a': 1.50, 'b': [1e2], 'a': 2} | {"a":2,"b":[1E+2]}
          """)
  void handsOverTheTextOfJson(String type, String json, String sent) throws IOException {
    pxf.put("data", "{'c':" + json + "}");
    assertThat(pxf.read(JSON, "c " + type)).containsExactly(sent);
  }

  @Test
  void stillTakesOurOptions() throws IOException {
    pxf.put("data", "{'t':'2020-01-02T03:04:05+02:00'}\n{'t':'soon'}\n{'t':''}");
    assertThat(pxf.read(JSON + "&INVALID=null", "t timestamp"))
        .containsExactly("2020-01-02T03:04:05+02:00", "NULL", "NULL");
    assertThat(pxf.read(JSON + "&TIME_ZONE=UTC", "t timestamp").get(0))
        .isEqualTo("2020-01-02 01:04:05");
  }

  @Test
  void followsOnlyTheStockPathsAndMakesARowOfABlankLine() throws IOException {
    pxf.put("data", "{'a':5,'s':'[1]','l':[{'b':1}]}\n\n");
    assertThat(pxf.read(JSON, "\"a[0]\" int, \"s[0]\" int, \"l[0].b\" int, \"l[0]\" text"))
        .containsExactly("NULL|NULL|NULL|{\"b\":1}", "NULL|NULL|NULL|NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'string' | '01/02/2020' | date | 01/02/2020
          'string' | '{1,2}' | int[] | {1,2}
          'bytes' | 'a' | text | \\x61
          {'type':'string','logicalType':'uuid'} | 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' | text | A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11
          'float' | 0.1 | float8 | 0.1
          {'type':'long','logicalType':'timestamp-millis'} | 1577934245120 | timestamp | 2020-01-01 19:04:05.12
          {'type':'long','logicalType':'timestamp-millis'} | 1577934245120 | date | 2020-01-01 19:04:05.12-08
          {'type':'long','logicalType':'local-timestamp-micros'} | 1577934245000001 | timestamptz(0) | 2020-01-02 03:04:05.000001
          {'type':'int','logicalType':'date'} | -171605 | date | 1500-03-01
          {'type':'int','logicalType':'time-millis'} | 36000000 | text | 10:00
          {'type':'map','values':'int'} | {'zeta':1,'alpha':2,'é':3,'b':4,'mm':5,'q':6} | text | {zeta:1,mm:5,é:3,q:6,b:4,alpha:2}
          {'type':'array','items':{'type':'record','name':'s','fields':[{'name':'a','type':'int'},{'name':'b','type':'int'}]}} | [{'a':1,'b':2}] | text[] | {{a:1,b:2}}
          """)
  void printsAvroInTheAgentsZoneWhateverTheFileSays(
      String schema, String value, String type, String sent) throws IOException {
    pxf.putAvro(
        "data",
        Map.of("writer.time.zone", "Asia/Tokyo", "writer.proleptic", "false"),
        "{'name':'f','type':" + schema + "}",
        "{'f':" + value + "}");
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      assertThat(pxf.read("data?PROFILE=avro", "c " + type)).containsExactly(sent);
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':1}\n{\n'id' :2,'in':{'id':9}}{'other':'id'}",
        "[{'id':1},{'s':'\\'id\\':{'},{'id':2}]",
        "{'root':[\n{'record':{'s':'}','id':1}},{'none':{}},\n{'record':{'id':2}}],'count':2}"
      })
  void findsRecordsByAnIdentifier(String json) throws IOException {
    pxf.put("data", json);
    pxf.conf.set("pxf.propolis.fragment.bytes", "5");
    assertThat(pxf.read(JSON + "&IDENTIFIER=id", "id int")).containsExactly("1", "2");
  }

  @Test
  void keepsOffsetsAndRowsOfALongDocumentUnderAnIdentifier() throws IOException {
    String head =
        IntStream.range(0, 3000)
            .mapToObj(
                n ->
                    "{'pad':'"
                        + "x".repeat(n % 1000 == 9 ? 200_000 : n % 90)
                        + "',\n'id':"
                        + n
                        + "},")
            .collect(joining("", "{'all':[", ""));
    pxf.put("data", head + "{'id':'plum'},{'id':oops},{'id':7}]}");
    List<String> rows = pxf.read("data?PROFILE=propolis:json&IDENTIFIER=id", "id int");
    assertThat(rows.subList(0, 3000))
        .isEqualTo(IntStream.range(0, 3000).mapToObj(String::valueOf).toList());
    assertThat(rows.subList(3000, rows.size()))
        .satisfiesExactly(
            row -> assertThat(row).contains("byte " + (head.length() + 6) + ": column id"),
            row -> assertThat(row).contains("malformed record"),
            row -> assertThat(row).isEqualTo("7"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'user':{'id':9},'id':1} | different depths
          {'id':1}{'wrapped':{'id':2}} | different depths
          {'all':[{'id':1},{'i | it is cut
          {'id':1,'text':'longer than twenty'} | longer than MAXLENGTH
          """)
  void refusesAnIdentifierThatWouldLoseRecords(String json, String reason) throws IOException {
    pxf.put("data", json);
    assertThatThrownBy(() -> pxf.read(JSON + "&IDENTIFIER=id&MAXLENGTH=20", "id int"))
        .hasMessageContaining(reason);
  }
}
