package io.propolis.core.infer;

import io.propolis.core.DataException;
import io.propolis.core.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What was found in some files, before a {@link Fitting} makes it an engine's table. Names are the
 * keys as they are written.
 */
public final class InferredTable {
  private final ColumnType row;
  private final Map<String, String> properties = new TreeMap<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Remark> remarks;
  private long records;
  private boolean hasMoreColumns;
  private @Nullable DataException failure;

  public InferredTable(ColumnType row, List<Remark> remarks) {
    this.row = row;
    this.remarks = new ArrayList<>(remarks);
  }

  /** It has no fields if no record had a key. */
  public ColumnType row() {
    return row;
  }

  /** Those without which the files do not give this row. Inference adds to them. */
  public Map<String, String> properties() {
    return properties;
  }

  /** Sentences about the table as a whole. Inference adds to them. */
  public List<String> notes() {
    return notes;
  }

  /**
   * For an engine that cannot add properties, and so leaves alone the times that would need one.
   */
  public void forgetRemarks() {
    remarks.clear();
  }

  List<Remark> remarks() {
    return remarks;
  }

  /** How many sound records were looked at. */
  public long records() {
    return records;
  }

  public void setRecords(long count) {
    records = count;
  }

  /** Whether there were more top-level keys than a table should have columns. */
  public boolean hasMoreColumns() {
    return hasMoreColumns;
  }

  public void setHasMoreColumns(boolean more) {
    hasMoreColumns = more;
  }

  /** The first reason for which a file could not be read to its end. */
  public @Nullable DataException failure() {
    return failure;
  }

  public void setFailure(@Nullable DataException first) {
    failure = first;
  }

  /** For callers that will not read the files themselves, and so would never meet the failure. */
  public InferredTable ofAllFiles() {
    if (failure != null) {
      throw failure;
    }
    return this;
  }
}
