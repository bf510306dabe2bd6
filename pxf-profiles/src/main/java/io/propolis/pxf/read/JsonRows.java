package io.propolis.pxf.read;

import static java.util.stream.Collectors.toList;

import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.json.table.JsonTable;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Opens JSON files for an external table. */
public final class JsonRows {
  private JsonRows() {}

  public static Rows open(Reading reading, Piece piece) throws IOException {
    ExternalTable external = reading.table;
    List<PgColumn> columns = external.columns();
    // The stock profile reads arrays of any depth, so they are taken as JSON and then cast.
    List<ColumnType> types =
        columns.stream()
            .map(
                column ->
                    external.isStock() && column.type().kind() == Kind.ARRAY
                        ? ColumnType.of(Kind.JSON)
                        : column.type())
            .collect(toList());
    int[] sources =
        IntStream.range(0, columns.size())
            .map(i -> external.reads(columns.get(i)) ? i : ScanPlan.NO_SOURCE)
            .toArray();
    ScanPlan plan =
        new ScanPlan(
            reading,
            ColumnType.struct(PgColumn.rowType(columns).names(), types),
            sources,
            impliedProperties(external));
    return plan.over(piece.open(new JsonTable(plan.sourceTable()), external.conf()), piece);
  }

  /** What the columns' names and the stock options say. */
  public static Map<String, String> impliedProperties(ExternalTable external) {
    Map<String, String> properties = new HashMap<>();
    for (PgColumn column : external.columns()) {
      if (column.name().matches("[^.\\[\\]*'\"()?]+(\\.[^.\\[\\]*'\"()?]+|\\[[0-9]{1,9}])+")) {
        properties.put(TableProperties.PATH_PREFIX + column.name(), "$." + column.name());
      }
    }
    String root = external.options().get("ROOT");
    if (external.isStock()) {
      properties.put("case.insensitive", "false");
    } else if (root != null) {
      properties.put(TableProperties.ROWS, "$['" + root.replaceAll("[\\\\']", "\\\\$0") + "'][*]");
    }
    return properties;
  }
}
