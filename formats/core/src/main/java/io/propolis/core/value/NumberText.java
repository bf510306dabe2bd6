package io.propolis.core.value;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Parses a decimal number in time that grows in step with its length, whatever its exponent. One
 * instance serves many calls, and allocates only for numbers that a long cannot hold.
 */
public final class NumberText {
  /** More than any column holds. Further digits only matter as being zero or not. */
  private static final int MAX_DIGITS = 1100;

  private static final int MAX_EXPONENT = 1_000_000_000;
  private static final int LONG_DIGITS = 18;

  private byte[] text = new byte[0];
  private int digitsStart;
  private int digitsEnd;
  private boolean negative;
  private boolean onlyDigits;
  private long unscaled;
  private int significantDigits;
  private long scale;

  public boolean parse(byte[] bytes, int offset, int length) {
    int end = offset + length;
    int at = offset;
    text = bytes;
    negative = at < end && bytes[at] == '-';
    if (negative || (at < end && bytes[at] == '+')) {
      at++;
    }
    digitsStart = at;
    unscaled = 0;
    significantDigits = 0;
    int point = -1;
    for (; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        unscaled = unscaled * 10 + digit;
        if (digit != 0 || significantDigits > 0) {
          significantDigits++;
        }
      } else if (bytes[at] == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    digitsEnd = at;
    onlyDigits = point < 0 && at == end;
    scale = point < 0 ? 0 : at - point - 1;
    boolean hasDigits = at - digitsStart > (point < 0 ? 0 : 1);
    return hasDigits && (at == end || ((bytes[at] | 0x20) == 'e' && parseExponent(at + 1, end)));
  }

  private boolean parseExponent(int start, int end) {
    boolean down = start < end && text[start] == '-';
    int first = down || (start < end && text[start] == '+') ? start + 1 : start;
    long exponent = 0;
    for (int at = first; at < end; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return false;
      }
      exponent = Math.min(exponent * 10 + text[at] - '0', 10L * MAX_EXPONENT);
    }
    scale += down ? exponent : -exponent;
    return first < end;
  }

  /** Whether it is spelled with neither a point nor an exponent. */
  public boolean isOnlyDigits() {
    return onlyDigits;
  }

  /** Whether {@link #unscaled} and {@link #scale} are the whole number. */
  public boolean isCompact() {
    return significantDigits <= LONG_DIGITS && scale >= 0 && scale <= LONG_DIGITS;
  }

  public long unscaled() {
    return negative ? -unscaled : unscaled;
  }

  public int scale() {
    return (int) scale;
  }

  /** A number that every column rounds, or refuses, as it would the exact one. */
  public BigDecimal toBigDecimal() {
    if (significantDigits == 0) {
      return BigDecimal.ZERO;
    }
    StringBuilder digits = new StringBuilder();
    boolean droppedAny = false;
    for (int at = digitsStart; at < digitsEnd; at++) {
      boolean zero = text[at] == '0';
      if (text[at] == '.' || (zero && digits.length() == 0)) {
        continue;
      }
      if (digits.length() < MAX_DIGITS) {
        digits.append((char) text[at]);
      } else {
        droppedAny |= !zero;
      }
    }
    if (droppedAny) {
      digits.append('1');
    }
    long keptScale = scale - (significantDigits - digits.length());
    BigInteger kept = new BigInteger(digits.toString());
    return new BigDecimal(
        negative ? kept.negate() : kept,
        (int) Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, keptScale)));
  }
}
