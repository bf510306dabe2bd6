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

  /**
   * Where lines may have any length, a longer cell is printed whole but does not widen its column.
   */
  private static final int MAX_WIDTH = 80;

  /** No column is cut to less. */
  private static final int MIN_WIDTH = 10;

  private static final String GAP = " | ";

  private final Output out;
  private final int lineWidth;
  private final List<String> names;
  private final List<List<String>> page = new ArrayList<>();
  private long characters;
  private long rows;

  public TablePrinter(Output out, List<String> names) {
    this(out, names, Integer.MAX_VALUE);
  }

  /** Cuts cells to fit the lines. If the columns are too many for that, each gets a line. */
  public TablePrinter(Output out, List<String> names, int lineWidth) {
    this.out = out;
    this.lineWidth = lineWidth;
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
    int widest = lineWidth == Integer.MAX_VALUE ? MAX_WIDTH : lineWidth;
    for (List<String> row : page) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], Math.min(widest, Terminal.width(row.get(i))));
      }
    }
    if (narrow(widths)) {
      print(names, widths);
      out.line(Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-")));
      page.forEach(row -> print(row, widths));
    } else {
      page.forEach(this::printDownwards);
    }
    page.clear();
    characters = 0;
  }

  /** Takes from the widest columns until the line fits, and says whether it does. */
  private boolean narrow(int[] widths) {
    long room = lineWidth - (long) GAP.length() * (widths.length - 1);
    for (int most = Arrays.stream(widths).max().orElse(0) - 1;
        Arrays.stream(widths).sum() > room;
        most--) {
      if (most < MIN_WIDTH) {
        return false;
      }
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.min(widths[i], most);
      }
    }
    return true;
  }

  private void printDownwards(List<String> row) {
    int nameWidth =
        Math.max(
            1, Math.min(lineWidth / 3, names.stream().mapToInt(Terminal::width).max().orElse(0)));
    int[] widths = {nameWidth, Math.max(1, lineWidth - nameWidth - GAP.length())};
    for (int i = 0; i < row.size(); i++) {
      print(List.of(names.get(i), row.get(i)), widths);
    }
    out.line("");
  }

  private void print(List<String> cells, int[] widths) {
    StringJoiner line = new StringJoiner(GAP);
    for (int i = 0; i < widths.length; i++) {
      String cell =
          lineWidth == Integer.MAX_VALUE ? cells.get(i) : Terminal.cut(cells.get(i), widths[i]);
      line.add(
          i == widths.length - 1
              ? cell
              : cell + " ".repeat(Math.max(0, widths[i] - Terminal.width(cell))));
    }
    out.line(line.toString());
  }
}
