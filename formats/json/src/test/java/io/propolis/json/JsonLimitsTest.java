package io.propolis.json;

import static io.propolis.json.Json.failure;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.core.DataException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.RepeatingFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.type.Projection;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** These run in the build's heap of 512 MB. */
class JsonLimitsTest {

  @ParameterizedTest
  @ValueSource(strings = {"a:int", "deep:string", "deep:array<array<string>>"})
  void refusesDeepNestingWhateverIsReadAndWhateverThePolicy(String columns) {
    String deep = "{'deep':" + "[".repeat(100_000) + "]".repeat(100_000) + "}\n";
    assertThat(failure(deep, columns, "propolis.malformed", "skip"))
        .contains("propolis.max.depth (500)");
    assertThat(failure("{}\n" + deep, columns, "propolis.malformed", "skip"))
        .contains("propolis.max.depth (500)");
    assertThat(failure(deep, columns, "propolis.rows", "$.other[*]"))
        .contains("propolis.max.depth (500)");
    assertThat(
            Scans.rows(
                Json.table(columns, "propolis.max.depth", "1000"),
                Json.file("{'deep':" + "[".repeat(999) + "]".repeat(999) + "}")))
        .hasToString(columns.equals("a:int") ? "[[null]]" : "[".repeat(1001) + "]".repeat(1001));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"a\":\"", "{}\n{\"a\":\"", "{}\njunk ", "[{},{\"a\":\""})
  void refusesARecordWithoutEnd(String head) {
    assertThatThrownBy(
            () ->
                Scans.rows(
                    Json.table("a:string", "propolis.malformed", "skip"),
                    new RepeatingFile(head, "x".repeat(1 << 20), 4096, ""),
                    0,
                    Long.MAX_VALUE))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("propolis.max.record.bytes (67108864)");
  }

  @Test
  void drawsTheSizeLimitAtTheByte() {
    assertThat(Json.read("{'a':12345}\n".repeat(2), "a:int", "propolis.max.record.bytes", "11"))
        .isEqualTo("[12345] [12345]");
    assertThat(failure("{}\n{'a':12345}", "a:int", "propolis.max.record.bytes", "10"))
        .startsWith("data, byte 3: the record is larger");
  }

  @Test
  void refusesHugeNumbers() {
    for (String number : List.of("9".repeat(1_000_000), "1e999999999")) {
      for (String type : List.of("bigint", "double", "decimal(38,2)", "timestamp", "boolean")) {
        assertThat(failure("{'a':" + number + "}", "a:" + type)).contains("does not fit " + type);
      }
    }
  }

  @Test
  void readsATenMegabyteString() {
    String text = "é\n".repeat(3_500_000);
    assertThat(
            Scans.rows(
                    Json.table("a:string"), Json.file("{'a':'" + text.replace("\n", "\\n") + "'}"))
                .equals(List.of(List.of(text))))
        .isTrue();
  }

  @Test
  void readsTwoThousandColumnsInBothModes() throws IOException {
    JsonTable table =
        Json.table(IntStream.range(0, 2000).mapToObj(i -> "c" + i + ":int").collect(joining(",")));
    String record =
        IntStream.range(0, 2000)
            .mapToObj(i -> "\"c" + i + "\":" + i)
            .collect(joining(",", "{", "}"));
    MemoryFile file = MemoryFile.of((record + "\n").repeat(20));
    assertThat(Scans.rows(table, file))
        .hasSize(20)
        .containsOnly(LongStream.range(0, 2000).mapToObj(i -> (Object) i).toList());
    assertThat(Scans.rewrite(table, file, table.newEncoder()))
        .hasSize(20)
        .containsOnly(record.getBytes(UTF_8));
  }

  @Test
  void streamsATwoGigabyteDocument() {
    String records = ("{\"a\":2,\"pad\":\"" + "x".repeat(2000) + "\"},\n").repeat(500);
    ByteSource file = new RepeatingFile("{\"Records\":[", records, 2200, "{\"a\":\"plum\"}]}");
    JsonTable table =
        Json.table("a:int", "propolis.rows", "$.Records[*]", "propolis.invalid", "null");
    LongSummaryStatistics values = new LongSummaryStatistics();
    List<String> places = new ArrayList<>();
    Scans.scan(
        table,
        file,
        0,
        Long.MAX_VALUE,
        Projection.all(table.table().row()),
        (outcome, fault, cursor) -> places.add(cursor.locate(fault.position())),
        row -> values.accept(row.get(0) == null ? 0 : (Long) row.get(0)));
    assertThat(values.getSum()).isEqualTo(2 * 500 * 2200);
    assertThat(places).containsExactly("generated, byte " + (12 + 2200L * records.length() + 5));
  }
}
