package io.propolis.pxf.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Prints a number, array or object as the stock profile does, by way of Jackson's tree. */
final class StockJson {
  private static final int PLAIN_DIGITS = 18;
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private StockJson() {}

  /** Gives null where the value stays as it is written. */
  static byte @Nullable [] respell(byte[] json, int offset, int length) {
    if (staysAsWritten(json, offset, length)) {
      return null;
    }
    try {
      return MAPPER.writeValueAsString(MAPPER.readTree(json, offset, length)).getBytes(UTF_8);
    } catch (IOException e) {
      // Such as NaN, for which the stock profile has no value.
      return null;
    }
  }

  /**
   * Most numbers do: those with no exponent, no zero in front, and none at the end of a fraction.
   */
  private static boolean staysAsWritten(byte[] json, int offset, int length) {
    int end = offset + length;
    boolean whole = true;
    for (int at = offset; at < end; at++) {
      whole &= json[at] != '.';
      if (json[at] > '9' || json[at] < '-') {
        return false;
      }
    }
    return length <= PLAIN_DIGITS
        && json[json[offset] == '-' ? offset + 1 : offset] != '0'
        && (whole || json[end - 1] != '0');
  }
}
