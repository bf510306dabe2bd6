package io.propolis.avro.datum;

import io.propolis.avro.schema.Logical;
import io.propolis.core.text.ByteSink;
import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.avro.io.BinaryData;

/** Writes Avro's binary encoding into memory, and can take back what it wrote last. */
public final class DatumOutput {
  private static final int MAX_NUMBER_BYTES = 10;

  private final ByteSink bytes = new ByteSink();
  private final byte[] number = new byte[MAX_NUMBER_BYTES];

  public ByteSink bytes() {
    return bytes;
  }

  public void writeBoolean(boolean value) {
    bytes.write(value ? 1 : 0);
  }

  /** Also an int, a length, a count or an index. */
  public void writeLong(long value) {
    bytes.write(number, 0, BinaryData.encodeLong(value, number, 0));
  }

  public void writeFloat(float value) {
    bytes.write(number, 0, BinaryData.encodeFloat(value, number, 0));
  }

  public void writeDouble(double value) {
    bytes.write(number, 0, BinaryData.encodeDouble(value, number, 0));
  }

  /**
   * Writes a string or bytes, or a fixed if its size is not negative. Gives false if that size is
   * another.
   */
  public boolean writeBytes(int fixedSize, byte[] source, int offset, int length) {
    if (fixedSize < 0) {
      writeLong(length);
    } else if (fixedSize != length) {
      return false;
    }
    bytes.write(source, offset, length);
    return true;
  }

  public boolean writeBytes(int fixedSize, byte[] source) {
    return writeBytes(fixedSize, source, 0, source.length);
  }

  /** Gives false if the number has more digits than the schema, before or after the point. */
  public boolean writeDecimal(BigDecimal value, int precision, int scale, int fixedSize) {
    BigDecimal shortest =
        value.signum() == 0
            ? BigDecimal.ZERO
            : value.scale() > scale ? value.stripTrailingZeros() : value;
    if (shortest.scale() > scale
        || (value.signum() != 0
            && (long) shortest.precision() - shortest.scale()
                > Math.min(precision - scale, Logical.MAX_DECIMAL_DIGITS))) {
      return false;
    }
    byte[] digits =
        shortest.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue().toByteArray();
    if (fixedSize < 0 || digits.length > fixedSize) {
      return writeBytes(fixedSize, digits);
    }
    for (int i = digits.length; i < fixedSize; i++) {
      bytes.write(value.signum() < 0 ? 0xff : 0);
    }
    return writeBytes(digits.length, digits);
  }

  /** Gives false for {@link Days#NONE}, and for a time that is too fine or too far for the unit. */
  public boolean writeTime(long second, int nano, EpochUnit unit) {
    writeLong(unit.count(second, nano));
    return second != Days.NONE && unit.holds(second, nano);
  }
}
