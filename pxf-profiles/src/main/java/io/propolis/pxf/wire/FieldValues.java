package io.propolis.pxf.wire;

import io.propolis.core.text.ByteSink;
import io.propolis.core.vector.Vectors;
import io.propolis.pxf.read.Cell;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** A cell as the object that the agent's own encoder takes. */
public final class FieldValues {
  private FieldValues() {}

  public static @Nullable Object of(Cell cell) {
    ColumnVector vector = cell.vector;
    if (vector.isNull[0]) {
      return null;
    }
    switch (BinaryWire.Type.of(cell.type.kind())) {
      case BOOL:
        return ((LongColumnVector) vector).vector[0] != 0;
      case INT2:
        return (short) ((LongColumnVector) vector).vector[0];
      case INT4:
        return (int) ((LongColumnVector) vector).vector[0];
      case INT8:
        return ((LongColumnVector) vector).vector[0];
      case REAL:
        return (float) ((DoubleColumnVector) vector).vector[0];
      case FLOAT8:
        return ((DoubleColumnVector) vector).vector[0];
      case BYTEA:
        return Vectors.bytesAt(vector, 0);
      default:
        return text(cell);
    }
  }

  /** Takes a cell that is not null. */
  public static String text(Cell cell) {
    ByteSink text = new ByteSink();
    PgText.of(cell.type).write(cell.vector, 0, text);
    return text.text();
  }
}
