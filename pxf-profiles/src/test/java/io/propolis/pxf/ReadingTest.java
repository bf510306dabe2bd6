package io.propolis.pxf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.core.TableException;
import io.propolis.pxf.wire.DelimitedWire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  private static final String JSON = "data?PROFILE=propolis:json";
  private static final String AVRO = "data?PROFILE=propolis:avro";

  private Pxf pxf;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    pxf = new Pxf(Files.createDirectory(folder.resolve("base")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int | 3000000000 | rejected
          numeric | 1.50e-3 | 0.00150
          numeric | 1e999999999 | rejected
          numeric(60,2) | 123456789012345678901234567890123456789012345.675 | 123456789012345678901234567890123456789012345.68
          numeric(3,2) | -0.005 | -0.01
          bigint | -9223372036854775808 | -9223372036854775808
          char(3) | 'abcd' | rejected
          text | 'a\\u0000b' | rejected
          text | {'a': [1]} | {"a": [1]}
          text[] | ['a,b', null, 'NULL', 'q\\'\\\\', {'k':1}] | {"a,b",NULL,"NULL","q\\"\\\\","{\\"k\\":1}"}
          bytea[] | ['AP8='] | {"\\\\x00ff"}
          time | '10:20' | 10:20:00
          time(0) | '10:20:30.5' | rejected
          timestamp | '2020-01-01 00:00:00.0000001' | rejected
          timestamptz | '2020-01-01T01:00:00.25+01:00' | 2020-01-01 00:00:00.25+00
          timestamptz | '2020-01-02 03:04:05' | 2020-01-02 03:04:05
          timestamptz[] | ['2020-01-02', '2020-01-02T00:00Z'] | {"2020-01-02 00:00:00","2020-01-02 00:00:00+00"}
          date | '0001-01-01' | 0001-01-01
          uuid | 'A0EEBC999C0B4EF8BB6D6BB9BD380A11' | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
          jsonb | 'words' | "words"
          json | [NaN] | rejected
          interval | '1 day' | 1 day
          """)
  void convertsJsonToTheDatabasesTypes(String type, String json, String expected)
      throws IOException {
    pxf.put("data", "{'c':" + json + "}");
    assertThat(
            pxf.read(JSON, "c " + type)
                .get(0)
                .replaceFirst(
                    "^rejected: file:.*data, byte \\d+: column c.*INVALID=null.*", "rejected"))
        .isEqualTo(expected);
    if (expected.equals("rejected")) {
      assertThat(pxf.read(JSON + "&INVALID=null", "c " + type)).containsExactly("NULL");
    }
  }

  @Test
  void rejectsOnlyTheBadRowsAndTakesTablePropertiesAsOptions() throws IOException {
    pxf.put("data", "{'n':1,'u':{'l':[5]}}\n{'n':\n{'n':'x'}\n{'N':4}");
    assertThat(pxf.read(JSON, "n int"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("1"),
            row -> assertThat(row).contains("malformed record"),
            row -> assertThat(row).contains("does not fit int"),
            row -> assertThat(row).isEqualTo("4"));
    assertThat(
            pxf.read(
                JSON + "&MALFORMED=skip&INVALID=null&PATH_first=$.u.l[0]",
                "n int, first int, \"u.l[0]\" text"))
        .containsExactly("1|5|5", "NULL|NULL|NULL", "4|NULL|NULL");
    assertThat(pxf.read(JSON + "&ERROR_COLUMN=why", "n int, why text").get(2))
        .startsWith("NULL|column n: \"x\"");
    assertThatThrownBy(() -> pxf.read(JSON + "&INVALD=null", "n int"))
        .hasMessageContaining("Did you mean INVALID?");
  }

  @Test
  void refusesAFormatWhoseHeaderWouldCostARow() throws IOException {
    pxf.put("data", "{'n':1}");
    for (String spelling : List.of("1", "true")) {
      assertThatThrownBy(() -> pxf.read(JSON + "&HEADER=" + spelling, "n int"))
          .hasMessageContaining("drop each segment's first row");
    }
    assertThat(pxf.read(JSON + "&HEADER=false", "n int")).containsExactly("1");
  }

  @Test
  void keepsTheMeaningOfStockJsonTables() throws IOException {
    pxf.put("data", "{'N':1,'grid':[[1,null],[3,4]],'l':['a b',{'k': 1}]},\n{'n':2,'grid':[1.5]},");
    assertThat(pxf.read("data?PROFILE=hdfs:json&INVALID=null", "n int, grid int[], l text[]"))
        .containsExactly("NULL|{{1,NULL},{3,4}}|{\"a b\",\"{\\\"k\\\":1}\"}", "2|NULL|NULL");
  }

  @Test
  void bindsAvroByNameAndAsksWhereThatIsInDoubt() throws IOException {
    pxf.putAvro("data", "{'name':'A','type':'int'},{'name':'b','type':'long'}", "{'A':1,'b':2}");
    assertThat(pxf.read(AVRO, "b int, a int")).containsExactly("2|1");
    assertThat(pxf.read(AVRO, "b int, c int, a int")).containsExactly("2|NULL|1");
    for (String doubtful : List.of("x int, y int", "a int, y int", "key int, a int", "x int")) {
      assertThatThrownBy(() -> pxf.read(AVRO, doubtful))
          .hasMessageContaining("BIND=name or BIND=position");
    }
    assertThat(pxf.read(AVRO + "&BIND=name", "a int, y int")).containsExactly("1|NULL");
    assertThat(pxf.read(AVRO + "&BIND=position", "b int, a int")).containsExactly("1|2");
    assertThat(pxf.read("data?PROFILE=avro", "a int, y int")).containsExactly("1|2");
    assertThat(pxf.read("data?PROFILE=avro", "b int, a int")).containsExactly("1|2");
    assertThat(pxf.read("data?PROFILE=avro", "key int, a int")).containsExactly("1|2");
    assertThat(pxf.read("data?PROFILE=avro", "b int")).containsExactly("2");
    assertThat(pxf.read(AVRO + "&ERROR_COLUMN=why", "a bool, b bool, why text").get(0))
        .startsWith("t|NULL|column b: 2 does not fit boolean");
    pxf.put(
        "reader.avsc",
        "{'type':'record','name':'r','fields':[{'name':'first','aliases':['A'],'type':'int'},{'name':'c','type':'string','default':'none'}]}");
    assertThat(pxf.read(AVRO + "&SCHEMA=reader.avsc", "c text, first int"))
        .containsExactly("none|1");
  }

  @Test
  void givesNestedAvroAsJsonOrAsTheStockText() throws IOException {
    pxf.putAvro(
        "data",
        """
        {'name':'r','type':{'type':'record','name':'s','fields':[{'name':'street','type':'string'},{'name':'l','type':{'type':'array','items':'int'}}]}},
        {'name':'m','type':{'type':'map','values':['null','int']}},{'name':'grid','type':{'type':'array','items':{'type':'array','items':'int'}}},{'name':'j','type':'string'}\
        """,
        "{'r':{'street':'1, High','l':[1,2]},'m':{'k':null},'grid':[[1],[2]],'j':'words'}");
    assertThat(pxf.read(AVRO, "r text, m jsonb, grid int[], j json"))
        .containsExactly("{\"street\":\"1, High\",\"l\":[1,2]}|{\"k\":null}|{{1},{2}}|\"words\"");
    assertThat(
            pxf.read(
                "data?PROFILE=avro&COLLECTION_DELIM=;&MAPKEY_DELIM==",
                "r text, m text, grid text, j text"))
        .containsExactly("{street:1, High;l:[1;2]}|{k=null}|[[1];[2]]|words");
  }

  @Test
  void readsEachFileOfFoldersAndGlobsOnce() throws IOException {
    for (String name : List.of("data/a", "data/sub/b", "data/_hidden", "data/.tmp/c")) {
      pxf.put(name, ("{'f':'" + name + "'}\n").repeat(50));
    }
    pxf.put("data/empty", "");
    pxf.conf.set("pxf.propolis.fragment.bytes", "300");
    List<String> expected =
        Stream.of("data/a", "data/sub/b")
            .flatMap(name -> Collections.nCopies(50, name).stream())
            .toList();
    for (String path :
        List.of("data", "/data/", "data/*", "data/{a,sub,sub/b,a}", "namenode:50070/data")) {
      assertThat(pxf.read(path + "?PROFILE=propolis:json", "f text")).as(path).isEqualTo(expected);
    }

    assertThatThrownBy(() -> pxf.read("absent?PROFILE=propolis:json", "f text"))
        .hasMessageContaining("IGNORE_MISSING_PATH");
    assertThat(pxf.read("absent?PROFILE=propolis:json&IGNORE_MISSING_PATH=true", "f text"))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../outside",
        "data/../../outside",
        "{..,x}/outside",
        "${user.dir}",
        "link",
        "data/link/f",
        "host:1/../outside"
      })
  void refusesPathsThatLeaveTheBasePath(String path) throws IOException {
    Path outside = Files.createDirectory(pxf.base.resolveSibling("outside"));
    Files.writeString(outside.resolve("f"), "{}");
    pxf.putAvro("data/f", "{'name':'n','type':'int'}");
    Files.createSymbolicLink(pxf.base.resolve("link"), outside);
    Files.createSymbolicLink(pxf.base.resolve("data/link"), outside);
    String refusal = "(?s).*(is not allowed|leads out of).*";
    assertThatThrownBy(() -> pxf.read(path + "?PROFILE=propolis:json", "n int"))
        .hasMessageMatching(refusal);
    assertThatThrownBy(() -> pxf.read("data/f?PROFILE=propolis:avro&SCHEMA=" + path, "n int"))
        .hasMessageMatching(refusal);
    assertThatThrownBy(
            () ->
                pxf.write(
                    path + "?PROFILE=propolis:json", "n int", Pxf.binary("n int"), new byte[0]))
        .hasMessageMatching(refusal);
    assertThatThrownBy(() -> pxf.read("data?PROFILE=propolis:json", "n int"))
        .hasMessageMatching(refusal);
    assertThat(outside.toFile().list()).containsExactly("f");
  }

  @Test
  void findsNothingOutsideByAGlobAndNeedsABasePathForLocalFiles() throws IOException {
    Files.writeString(pxf.base.resolveSibling("outside"), "{}");
    assertThatThrownBy(() -> pxf.read("{.,x}{.,y}/outside?PROFILE=propolis:json", "n int"))
        .isInstanceOf(TableException.class);
    pxf.conf.unset("pxf.fs.basePath");
    assertThatThrownBy(() -> pxf.read(JSON, "n int")).hasMessageContaining("set pxf.fs.basePath");
  }

  @Test
  void sendsTheReasonAndThenFailsOnACutFile() throws IOException {
    pxf.put("data", "[{'n':1},{'n'");

    Chunks chunks =
        new Chunks(
            pxf.reader(JSON, "n int").read(pxf.pieces(JSON, "n int").get(0)), Pxf.binary("n int"));
    assertThat(new String(chunks.next(), ISO_8859_1)).contains("document is cut");
    assertThatThrownBy(chunks::next)
        .isExactlyInstanceOf(IOException.class)
        .hasMessageContaining("document is cut");
  }

  @Test
  void failsOnANumberWithNoUnitUntilAnOptionGivesIt() throws IOException {
    pxf.put("j", "{'born_at':[631152000000]}");
    pxf.putAvro(
        "a", "{'name':'other','type':{'type':'array','items':'long'}}", "{'other':[631152000000]}");
    for (String location :
        List.of(
            "j?PROFILE=propolis:json",
            "j?PROFILE=json",
            "a?PROFILE=propolis:avro&BIND=position",
            "a?PROFILE=propolis:avro&MAPPING_born_at=other")) {
      assertThatThrownBy(() -> pxf.read(location + "&INVALID=null", "born_at timestamp[]"))
          .hasMessageContaining("'propolis.time.formats.born_at'='millis'");
      assertThat(pxf.read(location + "&TIME_FORMATS_born_at=millis", "born_at timestamp[]"))
          .containsExactly("{\"1990-01-01 00:00:00\"}");
      assertThatThrownBy(
              () -> pxf.read(location + "&TIME_FORMATS_born=millis", "born_at timestamp[]"))
          .hasMessageContaining("no date or timestamp at born");
    }
  }

  @Test
  void honoursOrRefusesEveryProperty() throws IOException {
    pxf.put("j", "{'n':1}");
    pxf.putAvro(
        "a",
        "{'name':'n','type':'int'},{'name':'t','type':{'type':'long','connect.name':'io.debezium.time.NanoTime'}}",
        "{'n':1,'t':1000}");
    assertThat(pxf.read("a?PROFILE=propolis:avro", "n int, t time"))
        .containsExactly("1|00:00:00.000001");
    assertThat(
            pxf.read(
                "a?PROFILE=propolis:avro&avro.schema.literal={\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"d\",\"type\":\"int\",\"default\":7}]}",
                "d int"))
        .containsExactly("7");
    assertThatThrownBy(() -> pxf.read("j?PROFILE=propolis:json&SKIP_HEADER_LINE_COUNT=1", "n int"))
        .hasMessageContaining("cannot skip lines");
    assertThatThrownBy(
            () -> pxf.read("a?PROFILE=propolis:avro&TEXT_IGNORE_EXTRA_FIELDS=false", "n int"))
        .hasMessageContaining("only to JSON");
  }

  @Test
  void takesWhatTheDatabaseCannotHoldForInvalidAtAnyDepthAndInTheErrorColumn() throws IOException {
    pxf.put("data", "{'c':['a\\u0000b','c']}\n\0\n");
    assertThat(pxf.read(JSON, "c text[]").get(0)).contains("column c[]: ", "holds a NUL");
    assertThat(pxf.read(JSON + "&ERROR_COLUMN=why", "c text[], why text"))
        .satisfiesExactly(
            row -> assertThat(row).startsWith("{NULL,\"c\"}|column c[]"),
            row -> assertThat(row).endsWith("record: ?"));
  }

  @Test
  void keepsValuesAndRejectsInTheirRowsAcrossBatches() throws IOException {
    pxf.put(
        "data",
        IntStream.range(0, 5000)
            .mapToObj(
                n -> "{'n':" + (n % 700 == 1 ? "'x'" : n) + ",'l':[" + n + ",'s" + n + "']}\n")
            .collect(joining()));
    for (String location : List.of(JSON, "data?PROFILE=json")) {
      assertThat(
              pxf.read(location, "n int, l text[], absent date").stream()
                  .map(row -> row.replaceFirst(": .*", "")))
          .isEqualTo(
              IntStream.range(0, 5000)
                  .mapToObj(
                      n -> n % 700 == 1 ? "rejected" : "%d|{\"%1$d\",\"s%1$d\"}|NULL".formatted(n))
                  .toList());
    }
  }

  @Test
  void leavesAWallClockToTheSessionUnlessTheTableNamesAZone() throws IOException {
    pxf.putAvro(
        "data",
        Map.of("writer.time.zone", "Asia/Tokyo"),
        "{'name':'s','type':'string'},{'name':'l','type':{'type':'long','logicalType':'local-timestamp-millis'}},{'name':'i','type':{'type':'long','logicalType':'timestamp-millis'}}",
        "{'s':'2020-01-02 03:04:05','l':1577934245000,'i':1577934245000}");
    String columns = "s timestamptz, l timestamptz, i timestamptz";
    assertThat(pxf.read(AVRO, columns))
        .containsExactly("2020-01-02 03:04:05|2020-01-02 03:04:05|2020-01-02 03:04:05+00");
    assertThat(pxf.read(AVRO + "&TIME_ZONE=Europe/Oslo", columns))
        .containsExactly("2020-01-02 02:04:05+00|2020-01-02 02:04:05+00|2020-01-02 03:04:05+00");
  }

  @Test
  void fillsColumnsFromTheNamesOfFolders() throws IOException {
    List<String> folders =
        List.of(
            "Day=2020-01-02/city=a%2Fb+%C3%A9",
            "day=__HIVE_DEFAULT_PARTITION__/city=100%", "day=soon/x");
    for (String folder : folders) {
      pxf.put("j/" + folder + "/f", "{'n':1,'city':'own'}");
      pxf.putAvro(
          "a/" + folder + "/f",
          "{'name':'n','type':'int'},{'name':'city','type':'string'}",
          "{'n':1,'city':'own'}");
    }
    String columns = "n int, day date, city text";
    for (String location : List.of("j?PROFILE=propolis:json", "a/*?PROFILE=propolis:avro")) {
      assertThat(pxf.read(location + "&INVALID=null", columns))
          .containsExactly("1|2020-01-02|a/b+é", "1|NULL|100%", "1|NULL|own");
      assertThat(pxf.read(location, columns).get(2))
          .contains("column day: \"soon\" does not fit date");
      assertThat(pxf.read(location + "&MAPPING_city=city", "city text")).containsOnly("own");
    }
    assertThat(pxf.read("j/day=soon?PROFILE=json", columns)).containsExactly("1|NULL|own");
  }

  @Test
  void sendsTheRejectedRecordForTheLogAndNotInTheMessage() throws IOException {
    pxf.put("data", "{'n':'x','other':5}");
    assertThat(new String(pxf.send(JSON, "n int", Pxf.binary("n int")), UTF_8))
        .contains("make it NULL\0record: {\"n\":\"x\",\"other\":5}\0");
    DelimitedWire csv = new DelimitedWire(true, ',', '"', '"', "", "\n", 1, UTF_8);
    String record = "record: \"{\"\"n\"\":\"\"x\"\",\"\"other\"\":5}\"";
    assertThat(new String(pxf.send(JSON, "n int", csv), UTF_8))
        .startsWith(",file:")
        .contains("make it NULL; " + record + "; PXFERRMSG> file:")
        .endsWith("make it NULL\n");
  }

  @Test
  void neverLetsABackslashAndADotEndTheData() throws IOException {
    pxf.put("data", "{'t':'cd C:\\\\.'}\n{'t':'a\\\\b'}\n");
    assertThat(
            new String(
                pxf.send(
                    JSON, "t text", new DelimitedWire(false, '\t', '"', '~', "N", "\n", 1, UTF_8)),
                UTF_8))
        .isEqualTo("cd C:~134.\na~134b\n");
    assertThat(
            new String(
                pxf.send(
                    JSON,
                    "t text",
                    new DelimitedWire(false, '\t', '"', DelimitedWire.OFF, "N", "\n", 1, UTF_8)),
                UTF_8))
        .contains("FORMAT cannot hold")
        .doesNotContain("\\.")
        .endsWith("\na\\b\n");
  }
}
