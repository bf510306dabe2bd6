package io.propolis.cli.print;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** RFC 4180 with a header. NULL is nothing, and the empty string a pair of quotes. */
public final class CsvPrinter implements RowPrinter {
  private static final Pattern FORMULA =
      Pattern.compile("(?s)(?![+-](Infinity|[0-9.]+([eE][+-]?[0-9]+)?)$)\\s*[=+@\\t\\r-].*");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]|^\\s|\\s$|^$");

  private final Output out;
  private final boolean guardsFormulas;

  public CsvPrinter(Output out, List<String> names, boolean guardsFormulas) {
    this.out = out;
    this.guardsFormulas = guardsFormulas;
    row(new ArrayList<>(names));
  }

  @Override
  public void row(List<@Nullable String> cells) {
    out.line(cells.stream().map(cell -> cell == null ? "" : field(cell)).collect(joining(",")));
  }

  private String field(String cell) {
    String shown = Terminal.isStandardOutput() ? Terminal.printable(cell) : cell;
    String text = guardsFormulas && FORMULA.matcher(shown).matches() ? "'" + shown : shown;
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
