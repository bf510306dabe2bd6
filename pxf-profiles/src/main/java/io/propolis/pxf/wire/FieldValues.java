package io.propolis.pxf.wire;

import io.propolis.core.text.ByteSink;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** A cell as the object that the agent's own encoder takes. */
public final class FieldValues {
  private FieldValues() {}

  public static @Nullable Object of(Cell cell, int slot) {
    ColumnVector vector = cell.vector;
    if (vector.isNull[slot]) {
      return null;
    }
    switch (BinaryWire.Type.of(cell.type.kind())) {
      case BOOL:
        return ((LongColumnVector) vector).vector[slot] != 0;
      case INT2:
        return (short) ((LongColumnVector) vector).vector[slot];
      case INT4:
        return (int) ((LongColumnVector) vector).vector[slot];
      case INT8:
        return ((LongColumnVector) vector).vector[slot];
      case REAL:
        return (float) ((DoubleColumnVector) vector).vector[slot];
      case FLOAT8:
        return ((DoubleColumnVector) vector).vector[slot];
      case BYTEA:
        return Vectors.bytesAt(vector, slot);
      default:
        return text(cell, slot);
    }
  }

  /** Takes a cell that is not null. */
  public static String text(Cell cell, int slot) {
    ByteSink text = new ByteSink();
    PgText.of(cell.type).write(cell.vector, slot, text);
    return text.text();
  }
}
