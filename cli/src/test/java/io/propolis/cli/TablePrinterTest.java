package io.propolis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.print.TablePrinter;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablePrinterTest {
  private static List<String> print(int lineWidth, String... cells) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Output out = new Output(bytes);
    TablePrinter table = new TablePrinter(out, List.of("a", "b", "c"), lineWidth);
    table.row(Arrays.asList(cells));
    table.finish();
    out.flush();
    return bytes.toString(UTF_8).lines().toList();
  }

  @Test
  void cutsTheWidestCellsToFit() {
    assertThat(print(30, "1", "x".repeat(99), "名".repeat(99)))
        .contains("1 | xxxxxxxxxx… | 名名名名名…")
        .allMatch(line -> Terminal.width(line) <= 30);
  }

  @Test
  void givesEachColumnALineWhereTheyCannotFit() {
    assertThat(print(20, "1", "x".repeat(99), "y".repeat(12)))
        .startsWith("a | 1", "b | " + "x".repeat(15) + "…", "c | " + "y".repeat(12));
  }
}
