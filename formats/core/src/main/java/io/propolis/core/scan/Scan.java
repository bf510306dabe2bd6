package io.propolis.core.scan;

import io.propolis.core.DataException;
import io.propolis.core.UnplacedException;
import io.propolis.core.table.Table;
import io.propolis.core.text.Buffers;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Trimming;
import io.propolis.core.vector.Vectors;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a cursor's records as an engine has {@linkplain ScanRequest asked}: in batches, or for an
 * engine that cannot say beforehand what it will read, a row at a time. Every engine reads through
 * it.
 */
public final class Scan implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Scan.class);

  private final Table table;
  private final RecordCursor cursor;
  private final Faults faults;
  private final MemoryBudget memory;
  private final FaultPolicy policy;
  private final @Nullable RowFilter filter;
  private final boolean filtersEveryRow;
  private final boolean dropsRejects;
  private Projection asked = Projection.NONE;
  private boolean readsAll;
  private RecordCursor.Plan plan = () -> {};
  private @Nullable Column errorColumn;

  /** For the columns that only the error column needs. */
  private ColumnVector[] spares = new ColumnVector[0];

  private int bufferBytes;
  private @Nullable RuntimeException failure;

  Scan(Table table, RecordCursor cursor, ScanRequest request) {
    this.table = table;
    this.cursor = cursor;
    this.faults = cursor.faults();
    this.memory = cursor.memory();
    this.policy = new FaultPolicy(table, cursor, request);
    this.filter = request.filter == null ? null : new RowFilter(request.filter, table, cursor);
    this.filtersEveryRow = request.filtersEveryRow;
    this.dropsRejects = request.onFailure == ScanRequest.OnFailure.DROP;
    project(request.projection);
  }

  /** Changes what is converted from now on. */
  public void project(Projection projection) {
    Column error = table.errorColumn();
    asked = projection;
    readsAll = projection.readsAll(table.row());
    errorColumn = error != null && projection.reads(error) ? error : null;
    plan = cursor.plan(errorColumn == null ? projection : Projection.all(table.row()));
    plan.use();
  }

  /**
   * Fills a batch up to its capacity or its memory budget, and gives false at the end. The rows
   * before a failure are given first, so that a LIMIT means the same in batches as in rows.
   */
  public boolean next(Batch batch) throws IOException {
    if (failure != null) {
      throw failure;
    }
    ColumnVector[] columns = errorColumn == null ? batch.columns() : withSpares(batch);
    start(batch, columns);
    if (errorColumn == null && !readsAll) {
      nullUnread(table.row(), columns);
    }
    int rows = 0;
    try {
      while (rows < batch.capacity()
          && (rows == 0 || !memory.isSpent())
          && decodeNext(columns, rows)) {
        boolean sound = faults.isEmpty();
        if (!sound && !settleAsked(batch, rows)) {
          Vectors.rewind(columns, rows);
          memory.restartRecord();
          continue;
        }
        rows++;
        if (sound
            && errorColumn == null
            && (filter == null || (!filtersEveryRow && filter.keepsMost()))) {
          rows = cursor.nextRun(columns, rows, batch.capacity());
        }
      }
    } catch (DataException e) {
      if (rows == 0) {
        throw e;
      }
      failure = e;
      Vectors.rewind(columns, rows);
    }
    batch.setSize(rows);
    return rows > 0;
  }

  /**
   * Decodes one row into a batch that has every column. Its values' faults wait for {@link
   * #settle}, once the caller knows that the values are wanted.
   */
  public boolean nextRow(Batch batch) throws IOException {
    start(batch, batch.columns());
    return decodeNext(batch.columns(), 0);
  }

  public boolean rowHasFaults() {
    return !faults.isEmpty();
  }

  /** Decodes that row again, after {@link #project} has widened the projection. */
  public void decodeRowAgain(Batch batch) {
    try {
      decodeAgain(batch.columns(), 0);
    } catch (UnplacedException e) {
      throw placed(e);
    }
    writeErrorColumn(batch.columns(), 0);
  }

  /** Applies the policy to that row's faults in a place; of a struct, only to its own. */
  public void settle(Column place) {
    faults
        .between(place.id(), place.kind() == Kind.STRUCT ? place.id() + 1 : place.endId())
        .forEach(policy::apply);
  }

  private void start(Batch batch, ColumnVector[] columns) {
    batch.clear();
    int held = cursor.bufferBytes();
    if (memory.wasExceeded() || (held != bufferBytes && bufferBytes > Buffers.LARGE)) {
      Trimming.trim(columns);
    }
    bufferBytes = held;
    memory.startBatch();
  }

  /** Takes the next record that makes a row, with all but its values' faults dealt with. */
  private boolean decodeNext(ColumnVector[] columns, int row) throws IOException {
    try {
      for (; ; Vectors.rewind(columns, row), memory.restartRecord()) {
        memory.startRecord();
        boolean partly = filter != null && filter.prepare(plan);
        if (!cursor.next(columns, row)) {
          return false;
        }
        if ((faults.isEmpty() || admit(columns, row))
            && (filter == null || passes(filter, partly, columns, row))) {
          writeErrorColumn(columns, row);
          return true;
        }
      }
    } catch (UnplacedException e) {
      throw placed(e);
    }
  }

  /** Deals with faults of the record as a whole, and says whether it makes a row. */
  private boolean admit(ColumnVector[] columns, int row) {
    if (!faults.isMalformed()) {
      settle(table.row());
      return true;
    }
    boolean kept = policy.apply(faults.get(0));
    Vectors.rewind(columns, row);
    Vectors.setNull(columns, row);
    return kept;
  }

  private boolean passes(RowFilter test, boolean partly, ColumnVector[] columns, int row) {
    if (!policy.hasRejection() && !test.keeps(columns, row)) {
      return false;
    }
    if (partly) {
      plan.use();
      decodeAgain(columns, row);
    }
    return true;
  }

  private void decodeAgain(ColumnVector[] columns, int row) {
    if (!faults.isMalformed()) {
      Vectors.rewind(columns, row);
      memory.restartRecord();
      cursor.decodeAgain(columns, row);
    }
  }

  /** Says whether the row stays in the batch. */
  private boolean settleAsked(Batch batch, int row) {
    for (int i = 0; i < faults.size(); i++) {
      Fault fault = faults.get(i);
      if (fault.column().parent() != null && asked.reads(fault.column())) {
        policy.apply(fault);
      }
    }
    Rejection rejection = policy.takeRejection();
    if (rejection != null && !dropsRejects) {
      batch.reject(row, rejection);
    }
    return rejection == null || !dropsRejects;
  }

  private void writeErrorColumn(ColumnVector[] columns, int row) {
    if (errorColumn != null) {
      policy.writeErrors(errorColumn, asked, columns[errorColumn.index()], row);
    }
  }

  private DataException placed(UnplacedException cause) {
    return new DataException(cursor.locate(cursor.recordPosition()) + ": " + cause.problem());
  }

  private ColumnVector[] withSpares(Batch batch) {
    ColumnVector[] columns = batch.columns().clone();
    spares = Arrays.copyOf(spares, columns.length);
    for (int i = 0; i < columns.length; i++) {
      if (columns[i] == null) {
        spares[i] =
            spares[i] != null
                ? spares[i]
                : Vectors.create(table.row().child(i).type(), batch.capacity());
        columns[i] = spares[i];
        Vectors.rewind(spares[i], 0);
      }
    }
    return columns;
  }

  private void nullUnread(Column parent, ColumnVector[] vectors) {
    for (Column place : parent.children()) {
      ColumnVector vector = vectors[place.index()];
      if (vector != null && !asked.reads(place)) {
        Vectors.setNull(vector, 0);
        vector.setRepeating(true);
      } else if (vector != null && place.kind().isNested()) {
        nullUnread(place, Vectors.children(vector));
      }
    }
  }

  public long count(FaultListener.Outcome outcome) {
    return policy.count(outcome);
  }

  /** Logs the counts of the faults so far and the first of them, if there is any. */
  public void logFaults() {
    String summary = policy.summary();
    if (summary != null) {
      LOG.warn("Bad data was passed over: {}", summary);
    }
  }

  public long fileOffset() {
    return cursor.fileOffset();
  }

  @Override
  public void close() throws IOException {
    cursor.close();
  }
}
