package io.propolis.pxf.read;

import static java.util.Objects.requireNonNull;

import io.propolis.core.cast.CastCursor;
import io.propolis.core.cast.Casts;
import io.propolis.core.io.Closing;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.Cell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
  private final HostClock clock;
  private final ColumnType row;
  private final BitSet direct = new BitSet();

  /**
   * Takes the source's columns, the index among them for each external column, and the source's own
   * properties. The constants are by the external column's index, and the clock is that of the
   * source's values.
   */
  public ScanPlan(
      Reading reading,
      ColumnType row,
      int[] sources,
      Map<String, String> properties,
      Map<Integer, Cell> constants,
      HostClock clock) {
    this.reading = reading;
    this.row = row;
    this.sources = sources;
    this.properties = properties;
    this.constants = constants;
    this.clock = clock;
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] != NO_SOURCE && isDirect(i)) {
        direct.set(sources[i]);
      }
    }
  }

  ScanPlan(Reading reading, ColumnType row, int[] sources, Map<String, String> properties) {
    this(reading, row, sources, properties, Collections.emptyMap(), HostClock.WALL_CLOCK);
  }

  private PgColumn external(int index) {
    return reading.table.columns().get(index);
  }

  private @Nullable ColumnType sourceType(int index) {
    Cell constant = constants.get(index);
    return constant != null
        ? constant.type
        : sources[index] == NO_SOURCE ? null : row.children().get(sources[index]);
  }

  private ColumnType sentType(int index) {
    int dimensions = 0;
    for (ColumnType type = sourceType(index);
        type != null && type.kind() == Kind.ARRAY;
        type = type.children().get(0)) {
      dimensions++;
    }
    return external(index).typeWithDimensions(dimensions);
  }

  private boolean isDirect(int index) {
    // The scan fills the error column last of all, so there is nothing to cast it from.
    boolean errors =
        reading.table.isErrorColumn(external(index), properties)
            && external(index).type().kind().isText();
    return clock == HostClock.WALL_CLOCK
        && !constants.containsKey(index)
        && (errors || sentType(index).equals(sourceType(index)));
  }

  /** What the source's cursor is to be opened with. */
  public Table sourceTable() {
    return table(row);
  }

  private Table table(ColumnType columns) {
    return reading.table.toTable(
        columns, properties, Engine.of(clock).withText(reading.text, direct::get));
  }

  /** Takes over the cursor. */
  public Rows over(RecordCursor cursor, Piece piece) throws IOException {
    return Closing.onFailure(cursor, () -> scan(cursor, piece));
  }

  private Rows scan(RecordCursor cursor, Piece piece) throws IOException {
    List<String> names = new ArrayList<>(row.names());
    List<ColumnType> types = new ArrayList<>(row.children());
    int[] sent = sources.clone();
    for (int i = 0; i < sent.length; i++) {
      ColumnType from = sourceType(i);
      if (from != null && !isDirect(i)) {
        sent[i] = names.size();
        names.add(external(i).name());
        types.add(isJsonArray(i) ? ColumnType.of(Kind.STRING) : sentType(i));
      }
    }
    Table table = table(ColumnType.struct(names, types));
    Projection projection = Projection.NONE;
    List<CastCursor.Cast> casts = new ArrayList<>();
    for (int i = 0; i < sent.length; i++) {
      for (int index : new int[] {sources[i], sent[i]}) {
        projection = index == NO_SOURCE ? projection : projection.withAll(table.row().child(index));
      }
      if (sent[i] != sources[i]) {
        casts.add(cast(i, table.row(), table.row().child(sent[i])));
      }
    }
    Batch batch = Batch.of(table.row(), projection);
    List<Cell> cells = new ArrayList<>();
    for (int i = 0; i < sent.length; i++) {
      cells.add(
          sent[i] == NO_SOURCE
              ? Cell.of(external(i).type(), batch.capacity())
              : new Cell(types.get(sent[i]), batch.columns()[sent[i]]));
    }
    ScanRequest request = ScanRequest.of(projection).onFailure(ScanRequest.OnFailure.REJECT);
    return new Rows(
        piece,
        request.over(table, casts.isEmpty() ? cursor : new CastCursor(cursor, casts)),
        batch,
        cells);
  }

  private boolean isJsonArray(int index) {
    return requireNonNull(sourceType(index)).kind() == Kind.JSON
        && external(index).type().kind() == Kind.ARRAY;
  }

  private CastCursor.Cast cast(int index, Column scanned, Column target) {
    Cell constant = constants.get(index);
    Column source =
        constant == null
            ? scanned.child(sources[index])
            : Column.alone(target.name(), constant.type);
    HostClock sourceClock = constant == null ? clock : HostClock.WALL_CLOCK;
    Table rules = reading.rulesFor(external(index), properties);
    StockText stock = reading.stockText;
    Casts casts =
        new Casts(
            rules,
            rules.row().child(0),
            sourceClock,
            stock == null ? null : place -> stock.of(place, sourceClock));
    ColumnType element = isJsonArray(index) ? external(index).type().children().get(0) : null;
    return new CastCursor.Cast(
        source,
        constant == null ? null : constant.vector,
        target,
        casts,
        element == null
            ? casts.of(source, target.type())
            : new JsonArrays(element, casts.sinkOf(element)));
  }
}
