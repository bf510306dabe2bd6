package io.propolis.pxf.wire;

import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Digits;
import io.propolis.core.time.TimeText;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Prints a cell as {@link PgText} does. Numbers and dates, which are most cells and have a bounded
 * length, can go straight into an array.
 */
final class CellText {
  private static final int NOT_A_NUMBER = -1;

  final ColumnVector vector;

  /** Whether all that it prints is digits, points and minus signs, which {@link #put} can do. */
  final boolean isDigits;

  /** The vector, if its bytes are the text. */
  final @Nullable BytesColumnVector asIs;

  private final boolean[] isNull;
  private final long[] longs;
  private final int scale;
  private final PgText general;

  CellText(ColumnType type, ColumnVector vector) {
    Kind kind = type.kind();
    this.vector = vector;
    isNull = vector.isNull;
    longs = vector instanceof LongColumnVector ? ((LongColumnVector) vector).vector : new long[0];
    scale =
        kind.isInteger()
            ? 0
            : kind == Kind.DECIMAL && longs.length > 0 ? type.scale() : NOT_A_NUMBER;
    isDigits = scale != NOT_A_NUMBER || kind == Kind.DATE;
    asIs = kind.isText() ? (BytesColumnVector) vector : null;
    general = PgText.of(type);
  }

  boolean isNull(int slot) {
    return isNull[slot];
  }

  /** Needs {@link Digits#ROOM}, and gives the end. */
  int put(int slot, byte[] bytes, int at) {
    return scale == NOT_A_NUMBER
        ? TimeText.putDate(longs[slot], bytes, at)
        : Digits.putDecimal(longs[slot], scale, bytes, at);
  }

  void write(int slot, ByteSink out) {
    general.write(vector, slot, out);
  }
}
