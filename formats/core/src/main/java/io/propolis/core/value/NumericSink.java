package io.propolis.core.value;

import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Takes NaN and decimals of up to a thousand digits, rounding them only if the column has a scale.
 */
final class NumericSink extends ParsingSink {
  private static final int MAX_DIGITS = 1000;

  private final int precision;
  private final int scale;

  NumericSink(int precision, int scale) {
    this.precision = precision;
    this.scale = scale;
  }

  @Override
  boolean parse(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    return spells("nan", bytes, offset, length)
        ? setText(vector, row, "NaN")
        : super.parse(vector, row, bytes, offset, length);
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, BigDecimal value) {
    if (precision == 0) {
      return value.precision() <= MAX_DIGITS
          && Math.abs(value.scale()) <= MAX_DIGITS
          && setText(vector, row, value.toPlainString());
    }
    BigDecimal rounded = DecimalSink.round(value, precision, scale);
    return rounded != null && setText(vector, row, rounded.toPlainString());
  }
}
