package io.propolis.core.hive;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Copies a value out of its vector, as the object that Hive's standard writable inspectors take.
 */
public interface WritableReader {
  /** Takes a slot that is not null. */
  Object read(ColumnVector vector, int row);

  default @Nullable Object readNullable(ColumnVector vector, int row) {
    return vector.isNull[row] ? null : read(vector, row);
  }
}
