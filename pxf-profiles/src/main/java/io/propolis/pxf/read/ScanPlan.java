package io.propolis.pxf.read;

import static java.util.Objects.requireNonNull;

import io.propolis.core.cast.CastCursor;
import io.propolis.core.filter.Filter;
import io.propolis.core.io.Closing;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Table;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Projection;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.Cell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The scan that gives an external table's columns from a source's. Where a source's column has the
 * external type, as those of bare files mostly do, it is decoded straight into what is sent. Any
 * other is cast within the scan.
 */
public final class ScanPlan {
  /** For a column that is NULL, or constant. */
  public static final int NO_SOURCE = -1;

  private final Reading reading;
  private final int[] sources;
  private final Map<String, String> properties;
  private final Map<Integer, Cell> constants;
  private final Map<Integer, Conversion> conversions = new HashMap<>();
  private final BitSet direct = new BitSet();
  private final Table sourceTable;

  /**
   * Takes the source's columns, the index among them for each external column, and the source's own
   * properties. The constants are by the external column's index.
   */
  public ScanPlan(
      Reading reading,
      ColumnType row,
      int[] sources,
      Map<String, String> properties,
      Map<Integer, Cell> constants) {
    this.reading = reading;
    this.sources = sources.clone();
    this.properties = properties;
    this.constants = constants;
    for (int i = 0; i < sources.length; i++) {
      Cell constant = constants.get(i);
      if (constant != null || !reading.table.reads(external(i))) {
        this.sources[i] = NO_SOURCE;
      }
      if (constant != null || this.sources[i] != NO_SOURCE) {
        conversions.put(
            i,
            new Conversion(
                reading,
                external(i),
                constant != null ? constant.type : row.children().get(sources[i]),
                properties));
      }
      if (isDirect(i)) {
        direct.set(sources[i]);
      }
    }
    sourceTable = table(row);
  }

  private PgColumn external(int index) {
    return reading.table.columns().get(index);
  }

  private Conversion conversion(int index) {
    return requireNonNull(conversions.get(index));
  }

  private boolean isDirect(int index) {
    // The scan fills the error column last of all, so there is nothing to cast it from.
    return sources[index] != NO_SOURCE
        && (conversion(index).isDirect()
            || (reading.table.isErrorColumn(external(index), properties)
                && external(index).type().kind().isText()));
  }

  /** What the source's cursor is to be opened with. */
  public Table sourceTable() {
    return sourceTable;
  }

  private Table table(ColumnType columns) {
    return reading.table.toTable(
        columns, properties, reading.engine.withText(reading.text, direct::get));
  }

  /** Takes over the cursor. */
  public Rows over(RecordCursor cursor, Piece piece) throws IOException {
    return Closing.onFailure(cursor, () -> scan(cursor, piece));
  }

  private Rows scan(RecordCursor cursor, Piece piece) throws IOException {
    int[] sent = sources.clone();
    Table table = withCastColumns(sent);
    Column row = table.row();
    Projection projection = Projection.NONE;
    List<CastCursor.Cast> casts = new ArrayList<>();
    for (int i = 0; i < sent.length; i++) {
      for (int index : new int[] {sources[i], sent[i]}) {
        projection = index == NO_SOURCE ? projection : projection.withAll(row.child(index));
      }
      if (sent[i] != sources[i]) {
        casts.add(cast(i, row, row.child(sent[i])));
      }
    }
    Batch batch = Batch.of(row, projection);
    List<Cell> cells = new ArrayList<>();
    for (int i = 0; i < sent.length; i++) {
      cells.add(
          sent[i] == NO_SOURCE
              ? constantCell(i, batch.capacity())
              : new Cell(row.child(sent[i]).type(), batch.columns()[sent[i]]));
    }
    ScanRequest request = reading.request(projection);
    Filter filter =
        FilterParser.parse(
            reading.table,
            (index, test) -> {
              Cell constant = constants.get(index);
              return constant != null
                  ? conversion(index).test(constant, test)
                  : sent[index] != NO_SOURCE && conversion(index).isExact()
                      ? test.apply(row.child(sent[index]))
                      : Filter.unknown();
            });
    // A filter of constants alone has done its work on the listing, and would only slow the scan.
    request = filter == null || filter.places().isEmpty() ? request : request.where(filter);
    return new Rows(
        piece,
        request.over(table, casts.isEmpty() ? cursor : new CastCursor(cursor, casts)),
        batch,
        cells);
  }

  /**
   * Adds a column for each cast, and notes its index. A constant needs one only to fail in every
   * row.
   */
  private Table withCastColumns(int[] sent) {
    ColumnType row = sourceTable.row().type();
    List<String> names = new ArrayList<>(row.names());
    List<ColumnType> types = new ArrayList<>(row.children());
    for (int i = 0; i < sent.length; i++) {
      Cell constant = constants.get(i);
      if (constant != null
          ? conversion(i).repeat(constant, 1) == null
          : sources[i] != NO_SOURCE && !isDirect(i)) {
        sent[i] = names.size();
        names.add(external(i).name());
        types.add(conversion(i).sent);
      }
    }
    return names.size() == row.names().size()
        ? sourceTable
        : table(ColumnType.struct(names, types));
  }

  private CastCursor.Cast cast(int index, Column row, Column target) {
    Cell constant = constants.get(index);
    return constant == null
        ? conversion(index).cast(row.child(sources[index]), null, target)
        : conversion(index)
            .cast(Column.alone(target.name(), constant.type), constant.vector, target);
  }

  private Cell constantCell(int index, int rows) {
    Cell constant = constants.get(index);
    return constant == null
        ? Cell.of(external(index).type(), rows)
        : requireNonNull(conversion(index).repeat(constant, rows));
  }
}
