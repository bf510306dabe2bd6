package io.propolis.cli.print;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.console.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row on each line, with tabs between cells. Tabs and line ends inside a cell are spelled out.
 */
public final class TabPrinter implements RowPrinter {
  private final Output out;

  public TabPrinter(Output out) {
    this.out = out;
  }

  @Override
  public void row(List<@Nullable String> cells) {
    out.line(
        cells.stream()
            .map(
                cell ->
                    cell == null
                        ? "NULL"
                        : cell.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r"))
            .collect(joining("\t")));
  }
}
