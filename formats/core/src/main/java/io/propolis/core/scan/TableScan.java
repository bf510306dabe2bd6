package io.propolis.core.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.DataException;
import io.propolis.core.table.ColumnFormats;
import io.propolis.core.table.Policy;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows from a cursor under the table's policies for bad records, and fills the error column.
 */
public final class TableScan implements Closeable {
  private final Table table;
  private final RecordCursor cursor;
  private final FaultListener listener;
  private final Faults faults;
  private Projection asked = Projection.NONE;
  private @Nullable Column errorColumn;

  /** Vectors for columns that only the error column needs, and the row made up of both kinds. */
  private ColumnVector[] spares = new ColumnVector[0];

  private ColumnVector[] everyColumn = new ColumnVector[0];

  public TableScan(
      Table table, RecordCursor cursor, Projection projection, FaultListener listener) {
    this.table = table;
    this.cursor = cursor;
    this.listener = listener;
    this.faults = cursor.faults();
    project(projection);
  }

  public void project(Projection projection) {
    Column error = table.errorColumn();
    asked = projection;
    errorColumn = error != null && projection.reads(error) ? error : null;
    cursor.project(errorColumn == null ? projection : Projection.all(table.row()));
  }

  /**
   * Fills vectors that the caller has reset, where columns outside the projection may have none.
   * Gives the number of rows, which is 0 only at the end.
   */
  public int fill(ColumnVector[] columns, int maxRows) throws IOException {
    ColumnVector[] targets = errorColumn == null ? columns : withSpares(columns, maxRows);
    if (errorColumn == null) {
      nullUnreadFields(table.row(), columns);
    }
    int rows = 0;
    while (rows < maxRows && next(targets, rows)) {
      for (int i = 0; i < faults.size(); i++) {
        Fault fault = faults.get(i);
        if (fault.column().parent() != null && asked.reads(fault.column())) {
          settle(fault);
        }
      }
      rows++;
      if (errorColumn == null && faults.isEmpty()) {
        rows = cursor.nextRun(targets, rows, maxRows);
      }
    }
    return rows;
  }

  /**
   * Decodes a row as {@link RecordCursor#next} does. Faults in columns stay in {@link #faults} for
   * the caller to {@link #settle}, once it knows that the values are wanted.
   */
  public boolean next(ColumnVector[] columns, int row) throws IOException {
    while (cursor.next(columns, row)) {
      if (faults.isEmpty() || admit(columns, row)) {
        writeErrorColumn(columns, row);
        return true;
      }
    }
    return false;
  }

  /** Decodes the current row again, after {@link #project} has widened the projection. */
  public void decodeAgain(ColumnVector[] columns, int row) {
    if (!faults.isMalformed()) {
      Vectors.rewind(columns, row);
      cursor.decodeAgain(columns, row);
    }
    writeErrorColumn(columns, row);
  }

  public Faults faults() {
    return faults;
  }

  /** Fails on an invalid value, unless the table wants NULL for it. */
  public void settle(Fault fault) {
    if (fault.needsUnit()) {
      throw missingUnit(cursor.locate(fault.position()), fault);
    }
    if (table.invalid() == Policy.FAIL) {
      throw failure(
          fault, "To read such values as NULL, set '" + TableProperties.INVALID + "'='null'");
    }
    listener.tolerated(FaultListener.Outcome.INVALID_VALUES_NULLED, fault, cursor);
  }

  public long fileOffset() {
    return cursor.fileOffset();
  }

  /** Deals with faults of the record as a whole, and says whether it makes a row. */
  private boolean admit(ColumnVector[] columns, int row) {
    if (!faults.isMalformed()) {
      for (int i = 0; i < faults.size(); i++) {
        if (faults.get(i).column().parent() == null) {
          settle(faults.get(i));
        }
      }
      return true;
    }
    if (table.malformed() == Policy.FAIL) {
      throw failure(
          faults.get(0),
          "To go on past such records, set '"
              + TableProperties.MALFORMED
              + "' to 'null' or 'skip'");
    }
    boolean skip = table.malformed() == Policy.SKIP;
    listener.tolerated(
        skip
            ? FaultListener.Outcome.MALFORMED_ROWS_SKIPPED
            : FaultListener.Outcome.MALFORMED_ROWS_NULLED,
        faults.get(0),
        cursor);
    Vectors.rewind(columns, row);
    if (!skip) {
      Vectors.setNull(columns, row);
    }
    return !skip;
  }

  public static DataException missingUnit(String place, Fault fault) {
    return new DataException(
        place
            + ": "
            + fault.reason()
            + ". Name its unit, as in '"
            + Excerpt.printable(ColumnFormats.propertyOf(fault.column()))
            + "'='"
            + Excerpt.printable(fault.likelyFormats())
            + "', or in "
            + TableProperties.TIME_FORMATS
            + " for every column");
  }

  private DataException failure(Fault fault, String cure) {
    return new DataException(cursor.locate(fault.position()) + ": " + fault.reason() + ". " + cure);
  }

  private void writeErrorColumn(ColumnVector[] columns, int row) {
    if (errorColumn == null) {
      return;
    }
    BytesColumnVector errors = (BytesColumnVector) columns[errorColumn.index()];
    if (faults.isEmpty()) {
      Vectors.setNull(errors, row);
      return;
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < faults.size(); i++) {
      if (faults.get(i).needsUnit()) {
        settle(faults.get(i));
      }
      text.append(faults.get(i).reason()).append("; ");
    }
    byte[] bytes = text.append("record: ").append(cursor.recordText()).toString().getBytes(UTF_8);
    errors.setRef(row, bytes, 0, bytes.length);
    errors.isNull[row] = false;
  }

  private ColumnVector[] withSpares(ColumnVector[] columns, int maxRows) {
    if (spares.length == 0) {
      spares = Vectors.createChildren(table.row().type(), maxRows);
      everyColumn = new ColumnVector[spares.length];
    }
    Vectors.rewind(spares, 0);
    for (int i = 0; i < spares.length; i++) {
      everyColumn[i] = columns[i] == null ? spares[i] : columns[i];
    }
    return everyColumn;
  }

  private void nullUnreadFields(Column struct, ColumnVector[] vectors) {
    for (int i = 0; i < struct.children().size(); i++) {
      Column field = struct.child(i);
      if (vectors[i] != null && !asked.reads(field)) {
        Vectors.setNull(vectors[i], 0);
        vectors[i].setRepeating(true);
      } else if (vectors[i] instanceof StructColumnVector) {
        nullUnreadFields(field, ((StructColumnVector) vectors[i]).fields);
      }
    }
  }

  @Override
  public void close() throws IOException {
    cursor.close();
  }
}
