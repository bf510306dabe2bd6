package io.propolis.core.value;

import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Takes true and false in any case, and the numbers 0 and 1. */
final class BooleanSink extends ParsingSink {
  @Override
  public boolean putBoolean(ColumnVector vector, int row, boolean value) {
    return setLong(vector, row, value ? 1 : 0);
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, BigDecimal value) {
    boolean one = value.compareTo(BigDecimal.ONE) == 0;
    return (one || value.signum() == 0) && putBoolean(vector, row, one);
  }

  @Override
  boolean parse(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    boolean isTrue = spells("true", bytes, offset, length);
    return (isTrue || spells("false", bytes, offset, length))
        ? putBoolean(vector, row, isTrue)
        : super.parse(vector, row, bytes, offset, length);
  }
}
