package io.propolis.core.scan;

import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Rows as a vector for each column, and the rejections among them. They last until the next batch.
 */
public final class Batch {
  /** What the slots of a batch of our own making may take before any list has grown. */
  private static final long SLOT_BYTES = 1 << 20;

  private final ColumnVector[] columns;
  private final MultiValuedColumnVector[] parents;
  private final @Nullable Rejection[] rejections;
  private boolean hasRejections;
  private int size;

  /** Takes an engine's own vectors. Columns outside the projection need none. */
  public Batch(ColumnVector[] columns, int capacity) {
    this.columns = columns;
    this.parents = Vectors.parentsIn(columns);
    this.rejections = new Rejection[capacity];
  }

  /**
   * Its vectors are {@linkplain Vectors#createCompact compact}, and the wider they are the shorter.
   */
  public static Batch of(Column row, Projection projection) {
    long rowBytes =
        1 + row.children().stream().filter(projection::reads).mapToLong(Batch::bytesOf).sum();
    int capacity =
        (int) Math.max(1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, SLOT_BYTES / rowBytes));
    ColumnVector[] columns = new ColumnVector[row.children().size()];
    for (Column column : row.children()) {
      if (projection.reads(column)) {
        columns[column.index()] = Vectors.createCompact(column.type(), capacity);
      }
    }
    return new Batch(columns, capacity);
  }

  private static long bytesOf(Column place) {
    boolean struct = place.kind() == Kind.STRUCT || place.kind() == Kind.UNION;
    return (struct ? 1 : MemoryBudget.slotBytes(place.type()))
        + place.children().stream().mapToLong(Batch::bytesOf).sum();
  }

  public ColumnVector[] columns() {
    return columns;
  }

  public int capacity() {
    return rejections.length;
  }

  public int size() {
    return size;
  }

  /** Null for a sound row. The values of a rejected one mean nothing. */
  public @Nullable Rejection rejection(int row) {
    return rejections[row];
  }

  void clear() {
    Vectors.rewindAll(parents);
    size = 0;
    if (hasRejections) {
      Arrays.fill(rejections, null);
      hasRejections = false;
    }
  }

  void reject(int row, Rejection why) {
    rejections[row] = why;
    hasRejections = true;
  }

  void setSize(int rows) {
    size = rows;
  }
}
