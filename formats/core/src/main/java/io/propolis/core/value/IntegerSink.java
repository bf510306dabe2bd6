package io.propolis.core.value;

import io.propolis.core.type.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Takes whole numbers in the range of its type, in any notation. */
public final class IntegerSink extends ParsingSink {
  private final long min;
  private final long max;

  IntegerSink(Kind kind) {
    max =
        kind == Kind.TINYINT
            ? Byte.MAX_VALUE
            : kind == Kind.SMALLINT
                ? Short.MAX_VALUE
                : kind == Kind.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    min = -max - 1;
  }

  public long max() {
    return max;
  }

  @Override
  public boolean putLong(ColumnVector vector, int row, long value) {
    return value >= min && value <= max && setLong(vector, row, value);
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, long unscaled, int scale) {
    if (scale == 0) {
      return putLong(vector, row, unscaled);
    }
    long one = PowersOfTen.get(scale);
    return unscaled % one == 0 && putLong(vector, row, unscaled / one);
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, BigDecimal value) {
    if (value.signum() == 0) {
      return putLong(vector, row, 0);
    }
    if (wholeDigits(value) < 1 || wholeDigits(value) > 19) {
      return false;
    }
    BigInteger whole = value.toBigInteger();
    return whole.bitLength() < Long.SIZE
        && new BigDecimal(whole).compareTo(value) == 0
        && putLong(vector, row, whole.longValue());
  }

  @Override
  public boolean putDouble(ColumnVector vector, int row, double value) {
    return value == Math.rint(value)
        && value >= -0x1p63
        && value < 0x1p63
        && putLong(vector, row, (long) value);
  }

  @Override
  public boolean putFloat(ColumnVector vector, int row, float value) {
    return putDouble(vector, row, value);
  }
}
