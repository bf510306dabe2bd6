package io.propolis.cli.print;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Aligns rows under their column names, a page at a time so that memory stays bounded. */
public final class TablePrinter implements RowPrinter {
  private static final int PAGE_ROWS = 1000;
  private static final int PAGE_CHARACTERS = 1 << 22;

  /** A longer cell is printed whole, but does not widen its column. */
  private static final int MAX_WIDTH = 80;

  private final Output out;
  private final List<String> names;
  private final List<List<String>> page = new ArrayList<>();
  private long characters;
  private long rows;

  public TablePrinter(Output out, List<String> names) {
    this.out = out;
    this.names = names.stream().map(Terminal::printable).toList();
  }

  @Override
  public void row(List<@Nullable String> cells) {
    List<String> shown =
        cells.stream().map(cell -> cell == null ? "NULL" : Terminal.printable(cell)).toList();
    page.add(shown);
    rows++;
    characters += shown.stream().mapToLong(String::length).sum();
    if (page.size() == PAGE_ROWS || characters > PAGE_CHARACTERS) {
      printPage();
    }
  }

  @Override
  public void finish() {
    if (!page.isEmpty() || rows == 0) {
      printPage();
    }
    out.line("(" + rows + (rows == 1 ? " row)" : " rows)"));
    out.line("");
  }

  private void printPage() {
    int[] widths = names.stream().mapToInt(Terminal::width).toArray();
    for (List<String> row : page) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], Math.min(MAX_WIDTH, Terminal.width(row.get(i))));
      }
    }
    print(names, widths);
    out.line(Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-")));
    page.forEach(row -> print(row, widths));
    page.clear();
    characters = 0;
  }

  private void print(List<String> cells, int[] widths) {
    StringJoiner line = new StringJoiner(" | ");
    for (int i = 0; i < widths.length; i++) {
      line.add(
          cells.get(i)
              + " "
                  .repeat(
                      i == widths.length - 1
                          ? 0
                          : Math.max(0, widths[i] - Terminal.width(cells.get(i)))));
    }
    out.line(line.toString());
  }
}
