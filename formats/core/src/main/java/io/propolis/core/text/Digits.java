package io.propolis.core.text;

import java.util.stream.IntStream;

/** Turns numbers into digits in bytes and back, eight at a time and allocating nothing. */
public final class Digits {
  /** The most bytes that a number or date takes, with those that are overwritten on the way. */
  public static final int ROOM = 24;

  private static final int EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = Words.ONES * '0';
  private static final int[] PAIRS =
      IntStream.range(0, 100).map(n -> ('0' + n / 10) | ('0' + n % 10) << Byte.SIZE).toArray();

  private Digits() {}

  /** The value of 1 to 18 digits, in an array that has a word's room after their start. */
  public static long parse(byte[] bytes, int start, int end) {
    int head = ((end - start - 1) & (Long.BYTES - 1)) + 1;
    long value = valueOfEight(Words.get(bytes, start) << (Long.SIZE - Byte.SIZE * head));
    for (int at = start + head; at != end; at += Long.BYTES) {
      value = value * EIGHT_DIGITS + valueOfEight(Words.get(bytes, at));
    }
    return value;
  }

  /** Each step joins all neighbours at once: digits, then pairs, then fours. */
  private static long valueOfEight(long text) {
    long pairs = ((text & Words.ONES * 0x0f) * (10 << Byte.SIZE | 1)) >>> Byte.SIZE;
    long fours = ((pairs & 0x00ff00ff00ff00ffL) * (100 << Short.SIZE | 1)) >>> Short.SIZE;
    return ((fours & 0x0000ffff0000ffffL) * (10_000L << Integer.SIZE | 1)) >>> Integer.SIZE;
  }

  /** Takes a scale from 0 to 18, and prints that many digits after the point. */
  public static void writeDecimal(long unscaled, int scale, ByteSink out) {
    out.setLength(putDecimal(unscaled, scale, out.reserve(ROOM), out.length()));
  }

  /** As {@link #writeDecimal}, into an array with {@link #ROOM}. Gives the end. */
  public static int putDecimal(long unscaled, int scale, byte[] bytes, int start) {
    int at = start;
    if (unscaled < 0) {
      bytes[at++] = '-';
    }
    if (unscaled <= -EIGHT_DIGITS || unscaled >= EIGHT_DIGITS || scale >= Long.BYTES) {
      return putLongDecimal(unscaled, scale, bytes, at);
    }
    long digits = eightDigits(Math.abs((int) unscaled));
    // Both count bits.
    int units = Byte.SIZE * (Long.BYTES - 1 - scale);
    int zeros = Long.numberOfTrailingZeros(digits | 1L << units) & -Byte.SIZE;
    long text = digits | ZEROS;
    Words.put(bytes, at, text >>> zeros);
    at += ((units - zeros) >> 3) + 1;
    if (scale == 0) {
      return at;
    }
    Words.put(bytes, at, (text >>> units & ~0xffL) | '.');
    return at + scale + 1;
  }

  /**
   * The digits of a number below 10^8, one to a byte. Each step divides all the parts at once, by a
   * multiplication and a shift: first by 100, then by 10.
   */
  private static long eightDigits(int value) {
    int upper = value / 10_000;
    long fours = upper | (long) (value - upper * 10_000) << Integer.SIZE;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f0000007fL;
    long pairs = hundreds | (fours - hundreds * 100) << Short.SIZE;
    long tens = ((pairs * 103) >>> 10) & 0x000f000f000f000fL;
    return tens | (pairs - tens * 10) << Byte.SIZE;
  }

  private static int putLongDecimal(long unscaled, int scale, byte[] bytes, int start) {
    // Counted below zero, where a long has one more value.
    long rest = unscaled < 0 ? unscaled : -unscaled;
    int digits = 1;
    for (long bound = -10; digits < 19 && rest <= bound; bound *= 10) {
      digits++;
    }
    int point = start + Math.max(digits - scale, 1);
    int end = scale == 0 ? point : point + 1 + scale;
    bytes[point] = '.';
    putDigits(putDigits(rest, scale, bytes, end), point - start, bytes, point);
    return end;
  }

  /**
   * Puts the last digits of a number that is not positive before {@code end}, and gives the others.
   */
  private static long putDigits(long negative, int count, byte[] bytes, int end) {
    long rest = negative;
    int start = end - count;
    for (int at = end - 2; at >= start; at -= 2) {
      long higher = rest / 100;
      putTwo((int) (higher * 100 - rest), bytes, at);
      rest = higher;
    }
    if (count % 2 == 0) {
      return rest;
    }
    bytes[start] = (byte) ('0' - rest % 10);
    return rest / 10;
  }

  /** The two digits of a number below 100, as the low bytes of a word. */
  public static int pair(int value) {
    return PAIRS[value];
  }

  public static void putTwo(int value, byte[] bytes, int at) {
    int pair = PAIRS[value];
    bytes[at] = (byte) pair;
    bytes[at + 1] = (byte) (pair >> Byte.SIZE);
  }
}
