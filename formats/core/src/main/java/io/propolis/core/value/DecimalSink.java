package io.propolis.core.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.jspecify.annotations.Nullable;

/** Rounds half up to the column's scale. Too many digits before the point are invalid. */
public final class DecimalSink extends ParsingSink {
  /** Hive 2.3 lacks the quicker way to set a decimal from a long. */
  private static final boolean HAS_DECIMAL_64 =
      Arrays.stream(HiveDecimalWritable.class.getMethods())
          .anyMatch(method -> method.getName().equals("deserialize64"));

  private final int precision;
  private final int scale;
  private final long compactBound;

  DecimalSink(int precision, int scale) {
    this.precision = precision;
    this.scale = scale;
    this.compactBound = PowersOfTen.get(Math.min(precision, PowersOfTen.MAX));
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, long unscaled, int valueScale) {
    int missingDigits = scale - valueScale;
    if (missingDigits == 0 && unscaled > -compactBound && unscaled < compactBound) {
      return set(vector, row, unscaled);
    }
    if (missingDigits > 0 && missingDigits <= PowersOfTen.MAX) {
      long bound =
          PowersOfTen.get(
              Math.min(precision, PowersOfTen.MAX) - Math.min(missingDigits, PowersOfTen.MAX));
      if (unscaled > -bound && unscaled < bound) {
        return set(vector, row, unscaled * PowersOfTen.get(missingDigits));
      }
    }
    return super.putDecimal(vector, row, unscaled, valueScale);
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, BigDecimal value) {
    BigDecimal rounded = round(value, precision, scale);
    if (rounded == null) {
      return false;
    }
    if (rounded.precision() <= PowersOfTen.MAX) {
      return set(vector, row, rounded.unscaledValue().longValue());
    }
    ((DecimalColumnVector) vector).vector[row].set(HiveDecimal.create(rounded));
    vector.isNull[row] = false;
    return true;
  }

  /** Gives null if there are too many digits before the point. It is quick for any exponent. */
  static @Nullable BigDecimal round(BigDecimal value, int precision, int scale) {
    if (wholeDigits(value) > precision - scale) {
      return null;
    }
    BigDecimal rounded =
        (value.signum() == 0 || wholeDigits(value) < -scale ? BigDecimal.ZERO : value)
            .setScale(scale, RoundingMode.HALF_UP);
    return rounded.precision() > precision ? null : rounded;
  }

  private boolean set(ColumnVector vector, int row, long unscaled) {
    // Decimal64ColumnVector is a LongColumnVector, and Hive 2.3 does not have it.
    if (vector instanceof LongColumnVector) {
      return setLong(vector, row, unscaled);
    }
    HiveDecimalWritable slot = ((DecimalColumnVector) vector).vector[row];
    if (HAS_DECIMAL_64) {
      slot.deserialize64(unscaled, scale);
    } else {
      slot.setFromLongAndScale(unscaled, scale);
    }
    vector.isNull[row] = false;
    return true;
  }
}
