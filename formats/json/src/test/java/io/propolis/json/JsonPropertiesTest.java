package io.propolis.json;

import static io.propolis.json.Json.failure;
import static io.propolis.json.Json.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.core.TableException;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.type.Projection;
import io.propolis.json.table.JsonTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonPropertiesTest {
  private static final String MESSY =
      "{'a':1,'l':[1]}\n{'a':2,'l':[2,3],\n{'a':'plum','l':[4,'x']}\n";

  @Test
  void followsThePolicyForMalformedRecords() {
    String columns = "a:string,l:array<string>";
    assertThat(failure(MESSY, columns))
        .startsWith("data, byte 33: malformed record: expected a key")
        .contains("propolis.malformed")
        .doesNotContain("[2,3]");
    assertThat(read(MESSY, columns, "propolis.malformed", "null"))
        .isEqualTo("[1, [1]] [null, null] [plum, [4, x]]");
    assertThat(read(MESSY, columns, "ignore.malformed.json", "TRUE"))
        .isEqualTo("[1, [1]] [null, null] [plum, [4, x]]");
    assertThat(read(MESSY, columns, "propolis.malformed", "skip"))
        .isEqualTo("[1, [1]] [plum, [4, x]]");
    assertThat(failure(MESSY, "a:int", "propolis.malformed", "skip")).contains("column a");
  }

  @Test
  void countsWhatItLetsPass() {
    JsonTable table =
        Json.table("a:int,l:array<int>", "propolis.malformed", "skip", "propolis.invalid", "null");
    MemoryFile file = Json.file(MESSY + "{'l':[" + "'x',".repeat(999) + "'x']}");
    Map<FaultListener.Outcome, Long> counts = new TreeMap<>();
    Scans.scan(
        Json.buffered(table, 4),
        file,
        0,
        file.length(),
        Projection.all(table.table().row()),
        (outcome, fault, cursor) -> counts.merge(outcome, fault.count(), Long::sum),
        row -> {});
    assertThat(counts).hasToString("{MALFORMED_ROWS_SKIPPED=1, INVALID_VALUES_NULLED=1002}");
  }

  @Test
  void givesTheErrorColumnTheReasonAndTheRecord() {
    JsonTable table = Json.table("a:int,err:string,l:array<int>", "propolis.error.column", "ERR");
    List<List<Object>> rows = Scans.select(table, Json.file("{'err':'mine'}\n" + MESSY), "err");
    assertThat(rows.get(0).get(1)).isNull();
    assertThat(rows.get(1).get(1)).isNull();
    assertThat((String) rows.get(2).get(1))
        .startsWith("malformed record: expected a key")
        .endsWith("; record: {\"a\":2,\"l\":[2,3],");
    assertThat(rows.get(3).get(1))
        .isEqualTo(
            "column a: \"plum\" does not fit int; column l[]: \"x\" does not fit int; record:"
                + " {\"a\":\"plum\",\"l\":[4,\"x\"]}");
  }

  @Test
  void keepsUnmappedKeys() {
    String[] properties = {
      "propolis.unmapped.column",
      "rest",
      "propolis.path.town",
      "$.site.town",
      "text.ignore.extra.fields",
      "false"
    };
    JsonTable table = Json.table("a:int,town:string,rest:map<string,string>", properties);
    MemoryFile file =
        Json.file(
            "{'A':1,'New':{'x': 1},'site':{'town':'Elm'},'n':null,'rest':1,'rest':2}\n"
                + "{'a':2}\n"
                + "[3]");
    assertThat(read(table, file))
        .isEqualTo("[1, Elm, {New={\"x\": 1}, n=null, rest=2}] [2, null, null] [3, null, null]");
    assertThat(Scans.select(table, file, "rest").get(0).get(2))
        .hasToString("{New={\"x\": 1}, n=null, rest=2}");
  }

  @Test
  void liftsValuesByPath() {
    String[] properties = {
      "propolis.path.tag",
      "$.site.tags[1]",
      "propolis.path.odd",
      "$['odd.key']",
      "propolis.path.whole",
      "$",
      "ion.n.path_extractor",
      "(site 'the n')"
    };
    String columns = "site:struct<tags:array<string>>,tag:string,odd:int,n:int";
    assertThat(
            read(
                "{'SITE':{'tags':['a','b'],'the n':5},'odd.key':1,'odd.key':2,'tag':'no'}\n"
                    + "{'site':'{\\'the n\\':6}'}",
                columns,
                Arrays.copyOf(properties, 4)))
        .isEqualTo("[[[a, b]], b, 2, null] [[null], null, null, null]");
    assertThat(read("{'site':'{\\'the n\\':6}'}", columns + ",whole:string", properties))
        .isEqualTo("[[null], null, null, 6, {\"site\":\"{\\\"the n\\\":6}\"}]");
  }

  @Test
  void givesOneKeyToEveryColumnThatIsMappedToIt() {
    assertThat(read("{'k':'7'}", "k:string,n:int", "mapping.n", "k")).isEqualTo("[7, 7]");
    assertThat(
            read(
                "{'Zone':'U'}",
                "low:string,up:string",
                "mapping.low",
                "zone",
                "mapping.up",
                "Zone"))
        .isEqualTo("[null, U]");
  }

  @Test
  void refusesUnknownKeysWhateverIsRead() {
    JsonTable table = Json.table("a:int,b:int", "text.ignore.extra.fields", "false");
    assertThat(Scans.select(table, Json.file("{'a':1,'b':2}"), "a")).hasToString("[[1, null]]");
    assertThatThrownBy(() -> Scans.select(table, Json.file("{'a':1,'c':2}")))
        .hasMessageContaining("the key \"c\" belongs to no column");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          propolis.malfromed | skip | Did you mean propolis.malformed?
          propolis.malformed | skp | Did you mean skip?
          propolis.invalid | skip | one of fail, null
          propolis.error.column | a | must be a string
          propolis.unmapped.column | bb | Did you mean b?
          propolis.path.a | site.town | starts with $
          propolis.path.a | $.tags[*] | wildcard
          propolis.path.c | $.x | no column c
          propolis.rows | $..x | expected .key
          ion.a.path_extractor | (a * b) | plain steps
          propolis.time.zone | Europe/Pariss | Did you mean Europe/Paris?
          propolis.max.depth | 0 | from 1 to 1000
          propolis.max.record.bytes | 64MB | whole number
          case.insensitive | yes | one of true, false
          timestamp.formats | yyyy-bb | Unknown pattern letter
          serialization.encoding | UFT-8 | Did you mean UTF-8?
          """)
  void refusesAWrongPropertyAtOnce(String name, String value, String message) {
    assertThatThrownBy(() -> Json.table("a:int,b:string", name, value))
        .isInstanceOf(TableException.class)
        .hasMessageContaining(message);
  }

  @Test
  void keepsReadersOnDifferentThreadsApart() throws Exception {
    MemoryFile file = Json.file("{'Key':1,'other':'plum','t':1600000000}\n".repeat(3000));
    Map<JsonTable, String> expected =
        Map.of(
            Json.table("key:int,t:timestamp", "timestamp.formats", "magnitude"),
                "[1, 2020-09-13T12:26:40]",
            Json.table(
                    "key:int,t:timestamp",
                    "case.insensitive",
                    "false",
                    "timestamp.formats",
                    "millis"),
                "[null, 1970-01-19T12:26:40]",
            Json.table(
                    "key:string,t:timestamp",
                    "mapping.key",
                    "other",
                    "propolis.time.zone",
                    "Asia/Tokyo",
                    "timestamp.formats",
                    "seconds"),
                "[plum, 2020-09-13T21:26:40]");
    List<Callable<Boolean>> readers = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      expected.forEach(
          (table, row) ->
              readers.add(
                  () ->
                      Scans.rows(table, file).stream()
                              .map(Object::toString)
                              .filter(row::equals)
                              .count()
                          == 3000));
    }
    ExecutorService threads = Executors.newFixedThreadPool(readers.size());
    try {
      for (Future<Boolean> right : threads.invokeAll(readers)) {
        assertThat(right.get()).isTrue();
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void readsConnectsDecimalsAtTheScaleThatTheyWereWrittenWith() {
    String columns = "after:struct<price:decimal(9,3),n:int>,plain:decimal(9,2)";
    String[] scale = {"propolis.base64.scale.after", "2"};
    assertThat(
            Json.read(
                "{'after':{'price':'B84=','n':'1234'},'plain':'1234'} {'after':{'price':'/w=='}}"
                    + " {'after':{'price':1.5}} {'after':{'price':''}}",
                columns,
                scale))
        .isEqualTo(
            "[[19.980, 1234], 1234.00] [[-0.010, null], null] [[1.500, null], null] [[null, null],"
                + " null]");
    assertThat(Json.failure("{'after':{'price':'19.98'}}", columns, scale))
        .contains("after.price", "does not fit");
    assertThat(Json.failure("{'after':{'price':'B84='}}", columns)).contains("does not fit");
    assertThatThrownBy(() -> Json.table(columns, "propolis.base64.scale.after.n", "2"))
        .hasMessageContaining("the table has no decimal at after.n");
  }
}
