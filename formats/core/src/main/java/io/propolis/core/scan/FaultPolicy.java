package io.propolis.core.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.DataException;
import io.propolis.core.table.PlaceProperty;
import io.propolis.core.table.Policy;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.TextLimit;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import java.util.EnumMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a fault becomes a failure, a NULL, a skipped row or a reject, by the table's
 * policies. It counts them, and words the error column.
 */
final class FaultPolicy {
  private static final int MAX_RECORD_CHARS = 4000;

  private final Table table;
  private final RecordCursor cursor;
  private final ScanRequest.OnFailure onFailure;
  private final FaultListener listener;
  private final Map<FaultListener.Outcome, Long> counts =
      new EnumMap<>(FaultListener.Outcome.class);
  private String first = "";
  private @Nullable Rejection rejection;

  FaultPolicy(Table table, RecordCursor cursor, ScanRequest request) {
    this.table = table;
    this.cursor = cursor;
    this.onFailure = request.onFailure;
    this.listener = request.listener;
  }

  /** Says whether the fault's record still makes a row. The decoder has nulled an invalid value. */
  boolean apply(Fault fault) {
    Policy policy =
        fault.needsUnit() ? Policy.FAIL : fault.isMalformed() ? table.malformed() : table.invalid();
    if (policy == Policy.FAIL) {
      fail(fault);
    }
    FaultListener.Outcome outcome =
        policy == Policy.FAIL
            ? FaultListener.Outcome.REJECTED
            : policy == Policy.SKIP
                ? FaultListener.Outcome.MALFORMED_ROWS_SKIPPED
                : fault.isMalformed()
                    ? FaultListener.Outcome.MALFORMED_ROWS_NULLED
                    : FaultListener.Outcome.INVALID_VALUES_NULLED;
    if (counts.isEmpty()) {
      first = located(fault);
    }
    counts.merge(outcome, fault.count(), Long::sum);
    listener.hear(outcome, fault, cursor);
    return policy != Policy.SKIP;
  }

  private void fail(Fault fault) {
    if (onFailure == ScanRequest.OnFailure.FAIL
        || (onFailure != ScanRequest.OnFailure.REPORT && fault.needsUnit())) {
      throw new DataException(located(fault) + ". " + cure(fault));
    }
    if (rejection == null) {
      String record = onFailure == ScanRequest.OnFailure.REJECT ? cursor.recordText() : "";
      rejection =
          new Rejection(
              fault, cursor.locate(fault.position()), Excerpt.of(record, MAX_RECORD_CHARS));
    }
  }

  private String located(Fault fault) {
    return new Rejection(fault, cursor.locate(fault.position()), "").toString();
  }

  private static String cure(Fault fault) {
    if (fault.needsUnit()) {
      return "Name its unit, as in '"
          + Excerpt.printable(PlaceProperty.TIME_FORMATS.nameFor(fault.column()))
          + "'='"
          + Excerpt.printable(fault.likelyFormats())
          + "', or in "
          + TableProperties.TIME_FORMATS
          + " for every column";
    }
    return fault.isMalformed()
        ? "To go on past such records, set '" + TableProperties.MALFORMED + "' to 'null' or 'skip'"
        : "To read such values as NULL, set '" + TableProperties.INVALID + "'='null'";
  }

  boolean hasRejection() {
    return rejection != null;
  }

  /** The first reject since the last call. */
  @Nullable Rejection takeRejection() {
    Rejection taken = rejection;
    rejection = null;
    return taken;
  }

  /** Fills the error column's slot from the faults of all columns, read or not. */
  void writeErrors(Column column, Projection asked, ColumnVector vector, int row) {
    Faults faults = cursor.faults();
    if (faults.isEmpty()) {
      Vectors.setNull(vector, row);
      return;
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < faults.size(); i++) {
      Fault fault = faults.get(i);
      // The row would otherwise pass for a bad one.
      if (fault.needsUnit() && !asked.reads(fault.column())) {
        apply(fault);
      }
      text.append(fault.reason()).append("; ");
    }
    String whole = (table.hasBareErrors() ? "" : text + "record: ") + cursor.recordText();
    TextLimit limit = table.textLimit(column);
    byte[] bytes = (limit == null ? whole : limit.fit(whole)).getBytes(UTF_8);
    cursor.memory().hold(bytes.length);
    ((BytesColumnVector) vector).setRef(row, bytes, 0, bytes.length);
    vector.isNull[row] = false;
  }

  long count(FaultListener.Outcome outcome) {
    return counts.getOrDefault(outcome, 0L);
  }

  @Nullable String summary() {
    return counts.isEmpty() ? null : counts + ". The first: " + first;
  }
}
