package io.propolis.json;

import static io.propolis.json.Json.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.json.table.JsonTable;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad record costs only itself. A tilde is a line end, and no 9 may become a row. */
class JsonRecoveryTest {
  private static final JsonTable SKIPPING = Json.table("a:int", "propolis.malformed", "skip");

  private static final List<String> BAD =
      List.of(
          "{'a':9,}",
          "{'a':",
          "{'a':9",
          "{'a':9,'s':'cut",
          "{'l':[{'a':9},",
          "{'l':[{'a':9}{'a':9}{'a':9}]}",
          "{'s' {'a':9}}",
          "{'s':'{'a':9}'}",
          "{'a':9}]}",
          "{'a':9},{'a':9}],'x':1}",
          "{'a':9},'x':1}",
          "'x':{'a':9}}",
          "INFO {'a':9}",
          "[INFO] {'a':9}",
          "null pointer",
          "\0\0\0",
          "{'s':'raw~line'}",
          "{~  'l': [~    {'a':9},~    {'a':9}~  ],~}",
          "{~  'l': [~    {'a':9}~    {'a':9}~  ]~}",
          "{~  'l':~    {'a':9},~    {'a':9}~  ]~}",
          "{~  'l': [~    {'a':9},",
          "{~'x': oops,~'l': [~{'a':9},~{'a':9}~]~}");

  private static void assertGives(String text, String expected) {
    MemoryFile file = Json.file(text.replace('~', '\n'));
    assertThat(read(SKIPPING, file)).as(text).isEqualTo(expected);
    Scans.assertAnySplitGives(SKIPPING, file, Scans.rows(SKIPPING, file));
  }

  @Test
  void keepsTheNeighboursOfEachKindAtAnyIndentation() {
    for (String bad : BAD) {
      for (String indent : List.of("", "  ", "\t")) {
        assertGives(
            indent + ("{'a':1}~" + bad + "~{'a':2}~{'a':3}~" + bad).replace("~", "~" + indent),
            "[1] [2] [3]");
      }
      assertGives("\u001e{'a':1}~\u001e" + bad + "~\u001e{'a':2}~", "[1] [2]");
    }
  }

  @Property(seed = "11", tries = 300)
  void keepsEverySoundRecordAmongRandomBadOnes(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder("{'a':0}~");
    StringBuilder expected = new StringBuilder("[0]");
    for (int n = 10; n < 16; n += 2) {
      text.append(BAD.get(random.nextInt(BAD.size()))).append("~~".substring(random.nextInt(2)));
      // Two of them, as one between a cut record and a lost start would make JSON of all three.
      text.append("{'a':%d}~".formatted(n))
          .append(
              (random.nextBoolean() ? "{'a':%d}~" : "{~ 'l':[~{'a':9}~],'a':%d~}~")
                  .formatted(n + 1));
      expected.append(" [%d] [%d]".formatted(n, n + 1));
    }
    assertGives(
        text.toString().replace("~", random.nextBoolean() ? "~" : "\r~"), expected.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a':1}{'a':9,}{'a':2}{'a':3}",
        "{'a':9,}{'a':1}{'a':2}{'a':3}",
        "{'a':9,}~{'a':1}~{'a':2},{'a':3}",
        "  {'a':9,}~  {'a':1}~  {'a':2}~  {'a':3}",
        "{'a':1}~{'a':9{'a':2}~{'a':3}",
        "{'a':1}~{'s':'cu{'a':2}{'a':3}",
        "{'a':1}~{'s':'cu\0\0{'a':2}~\0\0{~'a':3}",
        "\0\0\0\0{'a':1}~{'a':2}~{'a':3}",
        "{'a':1}~{'a':~ {'a':2}~ {'a':3}",
        "{'a':1}~'x':9}{'a':2}{'a':3}",
        "{'a':1}~[{'a':9,'l':[{'a':9},]},{'a':2},oops,,{'a':3}]",
        "{'a':1}~[{'a':2}{'a':3},]",
        "{'a':1}~[{'a':2},{'a':9~{'a':3}",
        "{'a':1}~[{'a':2}~{'a':3}",
        "{'a':1}~[~  {'a':2},~  {'a':9,},~  {'a':3}~]",
        "\u001e{'a':1}~\u001e{'l':[~{'a':9}\u001e{'a':2}~\u001e{'a':3}"
      })
  void keepsSoundRecordsOnTheBadOnesLineAndInItsArray(String text) {
    assertGives(text, "[1] [2] [3]");
  }

  @Test
  void takesManyCutLinesInARow() {
    assertThat(Scans.rows(SKIPPING, Json.file("{'a':1}\n" + "{'a':\n".repeat(5000) + "{'a':2}\n")))
        .hasToString("[[1], [2]]");
  }
}
