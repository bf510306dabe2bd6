package io.propolis.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.time.Days;
import java.time.LocalDate;
import java.util.stream.IntStream;

/** Prints numbers, dates and times straight into bytes, allocating nothing. */
public final class Digits {
  /** The most bytes that a number or date takes, with those that are overwritten on the way. */
  public static final int ROOM = 24;

  private static final int EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = Words.ONES * '0';
  private static final int DAYS_IN_400_YEARS = 146_097;
  private static final int DAYS_IN_4_YEARS = 1461;
  private static final int MARCH_OF_YEAR_0 = -719_468;
  private static final int LAST_OF_DECEMBER = 305;

  private static final int[] PAIRS =
      IntStream.range(0, 100).map(n -> ('0' + n / 10) | ('0' + n % 10) << Byte.SIZE).toArray();

  /** {@code -MM-dd} as a word, for each day from 1 March to 29 February. */
  private static final long[] MONTHS_AND_DAYS =
      IntStream.range(0, 366)
          .mapToObj(LocalDate.of(1999, 3, 1)::plusDays)
          .mapToLong(Digits::monthAndDay)
          .toArray();

  private Digits() {}

  private static long monthAndDay(LocalDate date) {
    long month = '-' | PAIRS[date.getMonthValue()] << Byte.SIZE;
    long day = '-' | PAIRS[date.getDayOfMonth()] << Byte.SIZE;
    return month | day << (3 * Byte.SIZE);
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

  public static void writeDate(long isoDay, ByteSink out) {
    out.setLength(putDate(isoDay, out.reserve(ROOM), out.length()));
  }

  /** As {@link #writeDate}, into an array with {@link #ROOM}. Gives the end. */
  public static int putDate(long isoDay, byte[] bytes, int at) {
    if (!Days.inRange(isoDay)) {
      byte[] text = LocalDate.ofEpochDay(isoDay).toString().getBytes(UTF_8);
      System.arraycopy(text, 0, bytes, at, text.length);
      return at + text.length;
    }
    // Years are counted from March, so that a leap day ends its year.
    int quarters = 4 * ((int) isoDay - MARCH_OF_YEAR_0) + 3;
    int century = quarters / DAYS_IN_400_YEARS;
    int quartersOfCentury = (quarters - century * DAYS_IN_400_YEARS) | 3;
    int yearOfCentury = quartersOfCentury / DAYS_IN_4_YEARS;
    int dayOfYear = (quartersOfCentury - yearOfCentury * DAYS_IN_4_YEARS) >> 2;
    yearOfCentury += (LAST_OF_DECEMBER - dayOfYear) >>> 31;
    long year =
        yearOfCentury < 100
            ? PAIRS[century] | (long) PAIRS[yearOfCentury] << Short.SIZE
            : PAIRS[century + 1] | (long) PAIRS[0] << Short.SIZE;
    Words.put(bytes, at, year);
    Words.put(bytes, at + 4, MONTHS_AND_DAYS[dayOfYear]);
    return at + 10;
  }

  /** The separator is a space in SQL and {@code T} in ISO 8601. */
  public static void writeTimestamp(long second, int nano, char separator, ByteSink out) {
    writeDate(Math.floorDiv(second, Days.SECONDS), out);
    out.write(separator);
    writeTimeOfDay((int) Math.floorMod(second, Days.SECONDS), nano, out);
  }

  /** The fraction has as many digits as it needs. */
  public static void writeTimeOfDay(int second, int nano, ByteSink out) {
    int at = out.length();
    byte[] bytes = out.reserve(8);
    putTwo(second / 3600, bytes, at);
    bytes[at + 2] = ':';
    putTwo(second / 60 % 60, bytes, at + 3);
    bytes[at + 5] = ':';
    putTwo(second % 60, bytes, at + 6);
    out.setLength(at + 8);
    if (nano != 0) {
      out.write('.');
    }
    for (int rest = nano; rest != 0; rest = rest % 100_000_000 * 10) {
      out.write('0' + rest / 100_000_000);
    }
  }

  private static void putTwo(int value, byte[] bytes, int at) {
    int pair = PAIRS[value];
    bytes[at] = (byte) pair;
    bytes[at + 1] = (byte) (pair >> Byte.SIZE);
  }
}
