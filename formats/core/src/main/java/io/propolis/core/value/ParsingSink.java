package io.propolis.core.value;

import io.propolis.core.vector.Vectors;
import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** A sink for a type that is not text. Empty text is NULL, and spaces around text do not count. */
public abstract class ParsingSink extends ValueSink {
  private final NumberText number = new NumberText();

  @Override
  public final boolean putText(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    if (length == 0) {
      Vectors.setNull(vector, row);
      return true;
    }
    int start = offset;
    int end = offset + length;
    while (start < end && bytes[start] == ' ') {
      start++;
    }
    while (start < end && bytes[end - 1] == ' ') {
      end--;
    }
    return parse(vector, row, bytes, start, end - start);
  }

  /** By default takes numbers. */
  boolean parse(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    if (!number.parse(bytes, offset, length)) {
      return false;
    }
    return number.isCompact()
        ? putDecimal(vector, row, number.unscaled(), number.scale())
        : putDecimal(vector, row, number.toBigDecimal());
  }

  /** Whether the bytes are a word of lower-case ASCII letters, in any case. */
  static boolean spells(String word, byte[] bytes, int offset, int length) {
    if (length != word.length()) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if ((bytes[offset + i] | 0x20) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** The digits before the point; zero or less for numbers below 1. Cheap for any exponent. */
  static long wholeDigits(BigDecimal value) {
    return value.signum() == 0 ? 0 : (long) value.precision() - value.scale();
  }
}
