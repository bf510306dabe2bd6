package io.propolis.avro.datum;

import io.propolis.core.text.Words;

/**
 * Reads Avro's variable-length numbers from a word that starts with one, in one step, since a
 * branch on each byte is hard to predict.
 */
public final class Varints {
  /** More than any word can hold. */
  public static final int TOO_LONG = Long.BYTES + 1;

  /** The most bytes that a long takes. */
  static final int MAX_SIZE = 10;

  private static final int INT_HIGH_BITS = (int) Words.HIGH_BITS;

  private Varints() {}

  /** The bytes that the number takes, or {@link #TOO_LONG}. */
  public static int size(long word) {
    return (Long.numberOfTrailingZeros(~word & Words.HIGH_BITS) >>> 3) + 1;
  }

  /** Takes a word that holds the whole number. */
  public static long value(long word) {
    long ends = ~word & Words.HIGH_BITS;
    long bits = word & (ends ^ (ends - 1));
    bits = (bits & 0x007f007f007f007fL) | (bits & 0x7f007f007f007f00L) >>> 1;
    bits = (bits & 0x00003fff00003fffL) | (bits & 0x3fff00003fff0000L) >>> 2;
    bits = (bits & 0x000000000fffffffL) | (bits & 0x0fffffff00000000L) >>> 4;
    return (bits >>> 1) ^ -(bits & 1);
  }

  /** The bytes that the number takes, or more than four. */
  public static int size(int word) {
    return (Integer.numberOfTrailingZeros(~word & INT_HIGH_BITS) >>> 3) + 1;
  }

  /** Takes four bytes that hold the whole number, as most do. It is half the work of eight. */
  public static int value(int word) {
    int ends = ~word & INT_HIGH_BITS;
    int bits = word & (ends ^ (ends - 1));
    bits = (bits & 0x007f007f) | (bits & 0x7f007f00) >>> 1;
    bits = (bits & 0x00003fff) | (bits & 0x3fff0000) >>> 2;
    return (bits >>> 1) ^ -(bits & 1);
  }

  /** Whether a word holds a length from 1 to 7, and so all the bytes that it counts. */
  public static boolean holdsBytes(long word) {
    return (word & 0xf1) == 0 && (word & 0x0e) != 0;
  }

  /** The signed number in the bytes of such a word, as a decimal stores it. */
  public static long bigEndianAfterLength(long word) {
    return Long.reverseBytes(word >>> Byte.SIZE) >> (Long.SIZE - Byte.SIZE * ((byte) word >> 1));
  }

  /** Whether a first byte is a whole number from 0 to 63, which is then half the byte. */
  public static boolean isSmall(int first) {
    return (first & 0x81) == 0;
  }
}
