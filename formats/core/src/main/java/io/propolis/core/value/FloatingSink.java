package io.propolis.core.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.propolis.core.type.Kind;
import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;

/** Takes the nearest float or double. A finite number that would become infinite is invalid. */
public final class FloatingSink extends ParsingSink {
  private static final long EXACT_DOUBLE = 1L << 53;
  private static final long EXACT_FLOAT = 1L << 24;
  private static final int EXACT_FLOAT_SCALE = 10;

  private final boolean single;
  private final NumberText syntax = new NumberText();

  FloatingSink(Kind kind) {
    single = kind == Kind.FLOAT;
  }

  public boolean isDouble() {
    return !single;
  }

  @Override
  public boolean putDouble(ColumnVector vector, int row, double value) {
    if (!single) {
      return set(vector, row, value);
    }
    float nearest = (float) value;
    return Float.isInfinite(nearest) == Double.isInfinite(value) && set(vector, row, nearest);
  }

  @Override
  public boolean putFloat(ColumnVector vector, int row, float value) {
    return set(vector, row, value);
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, long unscaled, int scale) {
    // Dividing one exact operand by another rounds once, and so to the nearest.
    if (!single && unscaled > -EXACT_DOUBLE && unscaled < EXACT_DOUBLE) {
      return set(vector, row, (double) unscaled / (double) PowersOfTen.get(scale));
    }
    if (single && unscaled > -EXACT_FLOAT && unscaled < EXACT_FLOAT && scale <= EXACT_FLOAT_SCALE) {
      return set(vector, row, (float) unscaled / (float) PowersOfTen.get(scale));
    }
    return super.putDecimal(vector, row, unscaled, scale);
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, BigDecimal value) {
    return putText(vector, row, value.toString());
  }

  @Override
  boolean parse(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    if (syntax.parse(bytes, offset, length)) {
      double nearest =
          single
              ? JavaFloatParser.parseFloat(bytes, offset, length)
              : JavaDoubleParser.parseDouble(bytes, offset, length);
      return !Double.isInfinite(nearest) && set(vector, row, nearest);
    }
    if (spells("nan", bytes, offset, length)) {
      return set(vector, row, Double.NaN);
    }
    int sign = length > 0 && (bytes[offset] == '-' || bytes[offset] == '+') ? 1 : 0;
    return spells("infinity", bytes, offset + sign, length - sign)
        && set(
            vector,
            row,
            bytes[offset] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
  }

  private static boolean set(ColumnVector vector, int row, double value) {
    ((DoubleColumnVector) vector).vector[row] = value;
    vector.isNull[row] = false;
    return true;
  }
}
