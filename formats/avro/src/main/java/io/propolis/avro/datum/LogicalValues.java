package io.propolis.avro.datum;

import io.propolis.avro.schema.Logical;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Words;
import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.time.TimeText;
import io.propolis.core.type.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads the logical types that need more than a number. Each gives null for a value that is none.
 */
public final class LogicalValues {
  /** A little more than {@link Logical#MAX_DECIMAL_DIGITS} take. */
  private static final int MAX_DECIMAL_BITS = 3400;

  private LogicalValues() {}

  /** Whether a decimal of that many bytes can go by its {@link #unscaled} long. */
  public static boolean isCompactDecimal(int length, int scale) {
    return length > 0 && length <= Long.BYTES && scale <= ColumnType.MAX_COMPACT_PRECISION;
  }

  public static long unscaled(byte[] bytes, int start, int end) {
    if (start <= bytes.length - Long.BYTES) {
      return Long.reverseBytes(Words.get(bytes, start)) >> (Long.SIZE - Byte.SIZE * (end - start));
    }
    long unscaled = bytes[start];
    for (int at = start + 1; at < end; at++) {
      unscaled = unscaled << Byte.SIZE | (bytes[at] & 0xff);
    }
    return unscaled;
  }

  public static @Nullable BigDecimal decimal(byte[] bytes, int start, int end, int scale) {
    BigInteger unscaled =
        start == end ? null : new BigInteger(Arrays.copyOfRange(bytes, start, end));
    return unscaled == null || unscaled.bitLength() > MAX_DECIMAL_BITS
        ? null
        : new BigDecimal(unscaled, scale);
  }

  /** A big-decimal holds its digits as bytes, and then its scale. */
  public static @Nullable BigDecimal bigDecimal(byte[] bytes, int start, int end) {
    DatumInput in = new DatumInput(Limits.DEFAULT);
    in.reset(bytes, start, end);
    try {
      int digitsStart = in.take(in.readLong());
      int digitsEnd = in.position();
      long scale = in.readInt();
      in.requireEnd();
      return Math.abs(scale) > Logical.MAX_DECIMAL_DIGITS
          ? null
          : decimal(bytes, digitsStart, digitsEnd, (int) scale);
    } catch (DatumException e) {
      return null;
    }
  }

  public static String uuid(byte[] bytes, int start) {
    ByteBuffer halves = ByteBuffer.wrap(bytes, start, 2 * Long.BYTES);
    return new UUID(halves.getLong(), halves.getLong()).toString();
  }

  public static @Nullable String timeOfDay(long count, EpochUnit unit) {
    long second = unit.secondOf(count);
    return second < 0 || second >= Days.SECONDS
        ? null
        : TimeText.timeOfDay((int) second, unit.nanoOf(count));
  }
}
