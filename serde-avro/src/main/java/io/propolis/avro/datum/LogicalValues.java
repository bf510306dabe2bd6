package io.propolis.avro.datum;

import io.propolis.avro.schema.Logical;
import io.propolis.core.table.Limits;
import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.time.TimeText;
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
