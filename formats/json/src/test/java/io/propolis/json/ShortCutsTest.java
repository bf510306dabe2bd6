package io.propolis.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Outcome;
import io.propolis.core.testing.RandomFilter;
import io.propolis.core.testing.Scans;
import io.propolis.core.type.TypeParser;
import io.propolis.json.frame.GeneralWay;
import io.propolis.json.table.JsonTable;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the short cuts against the general way: the same rows, and the same faults at the same
 * bytes.
 */
class ShortCutsTest {
  private static final String BYTES = "{}[]\",:\\ \n0159-+.eEtn\u0001é";

  private static List<List<Object>> assertAgree(String columns, String text) {
    JsonTable table =
        Json.table(
            columns + ",error:string",
            "propolis.error.column",
            "error",
            "propolis.layout",
            "lines");
    MemoryFile file = MemoryFile.of(text);
    List<String> general = Outcome.of(() -> Scans.rowsOneByOne(new GeneralWay(table), file));
    assertThat(Outcome.of(() -> Scans.rows(table, file))).as(text).isEqualTo(general);
    String first = table.table().row().child(0).name();
    assertThat(Outcome.of(() -> Scans.select(table, file, first)))
        .as(text)
        .isEqualTo(Outcome.of(() -> Scans.select(new GeneralWay(table), file, first)));
    return general == null ? List.of() : Scans.rows(table, file);
  }

  @Test
  void agreeOnRepeatedRecordsWithDamage() {
    Random random = new Random(1);
    int rows = 0;
    for (int i = 0; i < 1500; i++) {
      RandomJson json = new RandomJson(random, false);
      String columns = json.fields(2);
      String record =
          json.object(TypeParser.parse("struct<" + columns + ">")).replaceAll("[ \t]", "");
      String line =
          (random.nextBoolean() ? record : record.replace(",", ", ").replace("\":", "\": ")) + "\n";
      StringBuilder text = new StringBuilder(line.repeat(6));
      for (int changes = 0; changes < 3; changes++) {
        int at = line.length() + random.nextInt(text.length() - line.length());
        text.replace(at, at + random.nextInt(2), "" + BYTES.charAt(random.nextInt(BYTES.length())));
      }
      rows += assertAgree(columns, text.toString()).size();
    }
    assertThat(rows).isGreaterThan(7000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tinyint",
        "bigint",
        "float",
        "double",
        "decimal(9,2)",
        "decimal(18,6)",
        "decimal(38,18)"
      })
  void agreeOnNumbersOfEveryLength(String type) {
    Random random = new Random(2);
    StringBuilder text = new StringBuilder();
    for (int whole = 0; whole <= 20; whole++) {
      for (int fraction = -1; fraction <= 20; fraction++) {
        for (String digits : List.of("0", "9", "0123456789", "0123456789")) {
          text.append("{\"n\":")
              .append(random.nextBoolean() ? "-" : "")
              .append(draw(random, digits, whole))
              .append(fraction < 0 ? "" : "." + draw(random, digits, fraction))
              .append("}\n");
        }
      }
    }
    assertThat(assertAgree("n:" + type, text.toString())).hasSize(21 * 22 * 4);
  }

  private static String draw(Random random, String digits, int count) {
    return random
        .ints(count, 0, digits.length())
        .mapToObj(i -> "" + digits.charAt(i))
        .collect(joining());
  }

  @Test
  void tellKeysApartThatDifferInOneByteAtAnyPlace() {
    for (int length = 1; length <= 40; length++) {
      String key = "k".repeat(length);
      String usual = "{\"a\":0,\"" + key + "\":1}\n";
      for (int place = 0; place < length; place++) {
        String other = new StringBuilder(key).replace(place, place + 1, "x").toString();
        String odd = usual.replace(key, other) + "{\"" + key + "\":1}\n{\"" + other + "\":2}\n";
        assertThat(Scans.rows(Json.table(key + ":int"), MemoryFile.of(usual + usual + odd)))
            .as(other)
            .hasToString("[[1], [1], [null], [1], [null]]");
      }
    }
  }

  @Test
  void aSparseRowKeepsNothingOfOneThatWasDroppedFromItsSlot() {
    Random random = new Random(3);
    String columns =
        IntStream.range(0, 50)
            .mapToObj(i -> "c" + i + (i % 2 == 0 ? ":int" : ":string"))
            .collect(joining(","));
    JsonTable table = Json.table(columns, "propolis.malformed", "skip", "propolis.layout", "lines");
    for (int i = 0; i < 200; i++) {
      String text =
          Stream.generate(
                  () ->
                      random
                          .ints(random.nextInt(9) == 0 ? 40 : 5, 0, 50)
                          .mapToObj(c -> "\"c" + c + "\":" + random.nextInt(3))
                          .collect(joining(",", "{", random.nextInt(5) == 0 ? ",}\n" : "}\n")))
              .limit(30)
              .collect(joining());
      MemoryFile file = MemoryFile.of(text);
      assertThat(Scans.rows(table, file)).isNotEmpty().isEqualTo(Scans.rowsOneByOne(table, file));
      RandomFilter.assertHolds(table, file, random);
    }
  }
}
