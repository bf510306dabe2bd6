package io.propolis.core.scan;

import io.propolis.core.filter.Filter;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.Closing;
import io.propolis.core.table.Table;
import io.propolis.core.type.Projection;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What an engine wants of a table's records. Immutable. */
public final class ScanRequest {
  /** What becomes of a row that the table's policies do not let pass. */
  public enum OnFailure {
    /** The scan ends in an error. */
    FAIL,
    /** The row is marked in its batch. A number with no unit still ends the scan. */
    REJECT,
    /** As {@link #REJECT}, but the row is left out of its batch. */
    DROP,

    /** Every such row is marked, for a caller that keeps no values. */
    REPORT
  }

  final Projection projection;
  final @Nullable Filter filter;
  final boolean filtersEveryRow;
  final OnFailure onFailure;
  final FaultListener listener;

  private ScanRequest(
      Projection projection,
      @Nullable Filter filter,
      boolean filtersEveryRow,
      OnFailure onFailure,
      FaultListener listener) {
    this.filtersEveryRow = filtersEveryRow;
    this.projection = projection;
    this.filter = filter;
    this.onFailure = onFailure;
    this.listener = listener;
  }

  public static ScanRequest of(Projection projection) {
    return new ScanRequest(projection, null, true, OnFailure.FAIL, (outcome, fault, cursor) -> {});
  }

  /** The projection must have what the filter looks at, as the engine needs it to check again. */
  public ScanRequest where(Filter condition) {
    if (!condition.places().stream().allMatch(projection::reads)) {
      throw new IllegalArgumentException("The projection lacks one of " + condition.places());
    }
    return new ScanRequest(projection, condition, true, onFailure, listener);
  }

  /**
   * As {@link #where}, for an engine to which a row costs so little that a weak filter does not
   * pay.
   */
  public ScanRequest whereItPays(Filter condition) {
    return new ScanRequest(projection, where(condition).filter, false, onFailure, listener);
  }

  public ScanRequest onFailure(OnFailure choice) {
    return new ScanRequest(projection, filter, filtersEveryRow, choice, listener);
  }

  public ScanRequest heardBy(FaultListener other) {
    return new ScanRequest(projection, filter, filtersEveryRow, onFailure, other);
  }

  public Scan open(TableFormat format, ByteSource file, long start, long length)
      throws IOException {
    return over(format.table(), format.open(file, start, length));
  }

  /** For a cursor that has nothing to close. */
  public Scan inMemory(Table table, RecordCursor cursor) {
    return new Scan(table, cursor, this);
  }

  /** Takes over the cursor. */
  public Scan over(Table table, RecordCursor cursor) throws IOException {
    return Closing.onFailure(cursor, () -> new Scan(table, cursor, this));
  }
}
