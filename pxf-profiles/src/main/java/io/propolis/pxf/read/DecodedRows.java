package io.propolis.pxf.read;

import io.propolis.core.scan.EmptyCursor;
import io.propolis.core.scan.Fault;
import io.propolis.core.scan.Faults;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableScan;
import io.propolis.core.table.Policy;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.jspecify.annotations.Nullable;

/** Rows from one of our decoders. What would fail a query in Hive rejects only the row. */
public final class DecodedRows implements Rows {
  private final Table table;
  private final RecordCursor cursor;
  private final TableScan scan;
  private final ColumnVector[] vectors;
  private final MultiValuedColumnVector[] parents;
  private final List<Cell> cells = new ArrayList<>();
  private Projection projection = Projection.NONE;

  /**
   * Takes over a cursor that was opened for {@code tolerant}, the {@link Table#tolerant} form of
   * the table. Each of the external table's columns has the index of its source, or -1 if it is not
   * read.
   */
  public DecodedRows(Table table, Table tolerant, RecordCursor cursor, int[] sources) {
    this.table = table;
    this.cursor = cursor;
    Column row = tolerant.row();
    vectors = Vectors.createCompactChildren(row.type(), 1);
    parents = Vectors.parentsIn(vectors);
    for (int source : sources) {
      cells.add(
          source < 0
              ? Cell.of(ColumnType.of(Kind.VOID))
              : new Cell(row.child(source).type(), vectors[source], HostClock.WALL_CLOCK));
      projection = source < 0 ? projection : projection.withAll(row.child(source));
    }
    scan = new TableScan(tolerant, cursor, projection, (outcome, fault, at) -> {});
  }

  /** For a file of no bytes. */
  public static Rows none(int columns) {
    Table table =
        new Table(
            ColumnType.struct(Collections.emptyList(), Collections.emptyList()),
            new TableProperties(Collections.emptyMap()),
            HostClock.WALL_CLOCK);
    return new DecodedRows(
        table, table, new EmptyCursor(), IntStream.generate(() -> -1).limit(columns).toArray());
  }

  @Override
  public List<Cell> cells() {
    return cells;
  }

  @Override
  public boolean next() throws IOException {
    Vectors.rewindAll(parents);
    boolean found = scan.next(vectors, 0);
    for (int i = 0; found && i < scan.faults().size(); i++) {
      if (scan.faults().get(i).needsUnit()) {
        scan.settle(scan.faults().get(i));
      }
    }
    return found;
  }

  @Override
  public @Nullable String rejection() {
    Faults faults = scan.faults();
    for (int i = 0; i < faults.size(); i++) {
      Fault fault = faults.get(i);
      boolean wanted = fault.column().parent() == null || projection.reads(fault.column());
      if (wanted && (fault.isMalformed() ? table.malformed() : table.invalid()) == Policy.FAIL) {
        return cursor.locate(fault.position())
            + ": "
            + fault.reason()
            + (fault.isMalformed()
                ? ". MALFORMED=null or skip would pass over it"
                : ". INVALID=null would make it NULL");
      }
    }
    return null;
  }

  @Override
  public String locate() {
    return cursor.locate(cursor.recordPosition());
  }

  @Override
  public void close() throws IOException {
    scan.close();
  }
}
