package io.propolis.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Takes a UUID as 16 bytes, or as hex digits with or without hyphens. */
final class UuidSink extends ParsingSink {
  private static final Pattern DIGITS =
      Pattern.compile(
          "(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})");

  @Override
  boolean parse(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    Matcher digits = DIGITS.matcher(new String(bytes, offset, length, UTF_8));
    return digits.matches()
        && setText(vector, row, digits.replaceFirst("$1-$2-$3-$4-$5").toLowerCase(Locale.ROOT));
  }

  @Override
  public boolean putBytes(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    ByteBuffer halves = ByteBuffer.wrap(bytes, offset, length);
    return length == 2 * Long.BYTES
        && setText(vector, row, new UUID(halves.getLong(), halves.getLong()).toString());
  }
}
