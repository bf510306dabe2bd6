package io.propolis.pxf.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.json.table.JsonTable;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens JSON files for an external table. */
public final class JsonRows {
  private static final Pattern LAST_INDEX = Pattern.compile("(.+?)(\\[[0-9]{1,9}])?");

  private JsonRows() {}

  public static Rows open(Reading reading, Piece piece) throws IOException {
    ExternalTable external = reading.table;
    List<PgColumn> columns = external.columns();
    ScanPlan plan =
        new ScanPlan(
            reading,
            ColumnType.struct(
                PgColumn.rowType(columns).names(),
                columns.stream().map(column -> typeFor(reading, column)).collect(toList())),
            IntStream.range(0, columns.size()).toArray(),
            impliedProperties(external),
            reading.keysOf(piece.path().getParent()));
    JsonTable format =
        new JsonTable(plan.sourceTable(), external.isStock() ? StockJson::respell : null);
    return plan.over(
        isIdentified(external)
            ? format.open(
                new IdentifiedObjects(piece, external, format.options()), 0, Long.MAX_VALUE)
            : piece.open(format, external.conf()),
        piece);
  }

  private static boolean isIdentified(ExternalTable external) {
    return !external.options().get("IDENTIFIER", "").isEmpty();
  }

  private static ColumnType typeFor(Reading reading, PgColumn column) {
    if (reading.stock == null) {
      return column.readType(1);
    }
    // The stock profile reads arrays of any depth, so they are taken as JSON and then cast.
    ColumnType text = ColumnType.of(Kind.STRING);
    return column.type().kind() == Kind.ARRAY
        ? ColumnType.of(Kind.JSON)
        : reading.stock.handsOver(column, text) ? text : column.readType(1);
  }

  /** What the columns' names and the stock options say. */
  public static Map<String, String> impliedProperties(ExternalTable external) {
    Map<String, String> properties = new HashMap<>();
    String root = external.options().get("ROOT");
    for (PgColumn column : external.columns()) {
      String path = external.isStock() ? stockPath(column.name()) : path(column.name());
      if (path != null) {
        properties.put(TableProperties.PATH_PREFIX + column.name(), path);
      }
      // The stock profile ignores ROOT when it reads, so a table that worked may name that key
      // itself.
      if (external.isStock() && column.name().split("[.\\[]", -1)[0].equals(root)) {
        root = null;
      }
    }
    if (isIdentified(external)) {
      properties.put(TableProperties.LAYOUT, "lines");
    } else if (root != null) {
      properties.put(TableProperties.ROWS, "$" + step(root) + "[*]");
    } else if (external.isStock()) {
      properties.put("text.null.empty.line", "true");
    }
    if (external.isStock()) {
      properties.put("case.insensitive", "false");
    }
    return properties;
  }

  private static @Nullable String path(String name) {
    return name.matches("[^.\\[\\]*'\"()?]+(\\.[^.\\[\\]*'\"()?]+|\\[[0-9]{1,9}])+")
        ? "$." + name
        : null;
  }

  /** Keys between dots, and an index only at the end. */
  private static @Nullable String stockPath(String name) {
    Matcher parts = LAST_INDEX.matcher(name);
    if (!parts.matches() || (!name.contains(".") && parts.group(2) == null)) {
      return null;
    }
    return Arrays.stream(parts.group(1).split("\\.", -1))
        .map(JsonRows::step)
        .collect(joining("", "$", Objects.toString(parts.group(2), "")));
  }

  private static String step(String key) {
    return "['" + key.replaceAll("[\\\\']", "\\\\$0") + "']";
  }
}
