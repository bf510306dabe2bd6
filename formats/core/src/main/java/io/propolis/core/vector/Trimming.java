package io.propolis.core.vector;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Gives back what vectors have held on to since a large record. They stay the same objects. */
public final class Trimming {
  private static final int KEPT_SLOTS = VectorizedRowBatch.DEFAULT_SIZE;

  private Trimming() {}

  public static void trim(@Nullable ColumnVector[] vectors) {
    for (ColumnVector vector : vectors) {
      if (vector != null) {
        trim(vector, false);
      }
    }
  }

  private static void trim(ColumnVector vector, boolean grows) {
    if (vector instanceof BytesColumnVector) {
      // Slots that later batches do not reach would keep an old buffer alive.
      Arrays.fill(((BytesColumnVector) vector).vector, null);
    }
    if (grows && vector.isNull.length > KEPT_SLOTS) {
      shrink(vector);
    }
    for (ColumnVector child : Vectors.children(vector)) {
      trim(child, grows || vector instanceof MultiValuedColumnVector);
    }
  }

  private static void shrink(ColumnVector vector) {
    vector.isNull = Arrays.copyOf(vector.isNull, KEPT_SLOTS);
    if (vector instanceof LongColumnVector) {
      ((LongColumnVector) vector).vector = new long[KEPT_SLOTS];
    } else if (vector instanceof DoubleColumnVector) {
      ((DoubleColumnVector) vector).vector = new double[KEPT_SLOTS];
    } else if (vector instanceof DecimalColumnVector) {
      ((DecimalColumnVector) vector).vector =
          Arrays.copyOf(((DecimalColumnVector) vector).vector, KEPT_SLOTS);
    } else if (vector instanceof TimestampColumnVector) {
      ((TimestampColumnVector) vector).time = new long[KEPT_SLOTS];
      ((TimestampColumnVector) vector).nanos = new int[KEPT_SLOTS];
    } else if (vector instanceof BytesColumnVector) {
      ((BytesColumnVector) vector).vector = new byte[KEPT_SLOTS][];
      ((BytesColumnVector) vector).start = new int[KEPT_SLOTS];
      ((BytesColumnVector) vector).length = new int[KEPT_SLOTS];
    } else if (vector instanceof MultiValuedColumnVector) {
      ((MultiValuedColumnVector) vector).offsets = new long[KEPT_SLOTS];
      ((MultiValuedColumnVector) vector).lengths = new long[KEPT_SLOTS];
    } else if (vector instanceof UnionColumnVector) {
      ((UnionColumnVector) vector).tags = new int[KEPT_SLOTS];
    }
  }
}
