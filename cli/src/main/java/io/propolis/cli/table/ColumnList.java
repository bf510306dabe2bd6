package io.propolis.cli.table;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.console.Failure;
import io.propolis.core.table.Spelling;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The columns that a user has listed, in order: each name with its type as written, or with none.
 */
public record ColumnList(Map<String, String> types) {
  public static final ColumnList NONE = new ColumnList(Map.of());

  private static final Pattern COLUMN =
      Pattern.compile("(?s)\\s*(?:`([^`]+)`|\"([^\"]+)\"|([^\\s:`\"]+))\\s*:?\\s*(.*)");

  public static ColumnList parse(String list) {
    Map<String, String> columns = new LinkedHashMap<>();
    int depth = 0;
    int start = 0;
    boolean quoted = false;
    for (int at = 0; at <= list.length(); at++) {
      char next = at == list.length() ? ',' : list.charAt(at);
      quoted ^= next == '`' || next == '"';
      depth += quoted ? 0 : next == '<' || next == '(' ? 1 : next == '>' || next == ')' ? -1 : 0;
      if (next == ',' && ((depth == 0 && !quoted) || at == list.length())) {
        add(list.substring(start, at), columns);
        start = at + 1;
      }
    }
    return new ColumnList(columns);
  }

  private static void add(String text, Map<String, String> columns) {
    Matcher column = COLUMN.matcher(text);
    if (!column.matches()) {
      throw new Failure("--columns takes a list such as 'id int, tags array<string>'");
    }
    String name =
        Stream.of(1, 2, 3)
            .map(column::group)
            .filter(Objects::nonNull)
            .collect(joining())
            .toLowerCase(Locale.ROOT);
    if (columns.put(name, column.group(4).strip()) != null) {
      throw new Failure("--columns names " + name + " twice");
    }
  }

  public boolean isEmpty() {
    return types.isEmpty();
  }

  /** Whether a column's type is left to inference. */
  public boolean infers(String name) {
    return isEmpty() || "".equals(types.get(name.toLowerCase(Locale.ROOT)));
  }

  public boolean infersAny() {
    return isEmpty() || types.containsValue("");
  }

  /** The listed columns, or with no list the found ones. One with no type is as it was found. */
  public <T> Map<String, T> over(Map<String, T> found, Function<String, T> parser) {
    Map<String, T> chosen = new LinkedHashMap<>();
    types.forEach(
        (name, type) -> chosen.put(name, type.isEmpty() ? find(name, found) : parser.apply(type)));
    return isEmpty() ? found : chosen;
  }

  private static <T> T find(String name, Map<String, T> found) {
    return found.entrySet().stream()
        .filter(column -> column.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(
            () ->
                new Failure(
                    "the files have no column "
                        + name
                        + ". Did you mean "
                        + Spelling.nearest(name, found.keySet())
                        + "?"));
  }
}
