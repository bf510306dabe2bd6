package io.propolis.core.text;

import io.propolis.core.time.Days;
import java.time.LocalDate;
import java.util.stream.IntStream;

/** Prints numbers, dates and times straight into bytes, allocating nothing. */
public final class Digits {
  private static final int MAX_DECIMAL_LENGTH = 22;
  private static final int DAYS_IN_400_YEARS = 146_097;
  private static final int MARCH_OF_YEAR_0 = -719_468;

  private static final int[] PAIRS =
      IntStream.range(0, 100).map(n -> ('0' + n / 10) << Byte.SIZE | ('0' + n % 10)).toArray();

  private Digits() {}

  /** Takes a scale from 0 to 18, and prints that many digits after the point. */
  public static void writeDecimal(long unscaled, int scale, ByteSink out) {
    // Counted below zero, where a long has one more value.
    long rest = unscaled < 0 ? unscaled : -unscaled;
    int digits = 1;
    for (long bound = -10; digits < 19 && rest <= bound; bound *= 10) {
      digits++;
    }
    digits = Math.max(digits, scale + 1);
    int start = out.length();
    int end = start + digits + (unscaled < 0 ? 1 : 0) + (scale > 0 ? 1 : 0);
    byte[] bytes = out.reserve(MAX_DECIMAL_LENGTH);
    bytes[start] = '-';
    if (scale > 0) {
      rest = putDigits(rest, scale, bytes, end);
      bytes[end - scale - 1] = '.';
    }
    putDigits(rest, digits - scale, bytes, scale > 0 ? end - scale - 1 : end);
    out.setLength(end);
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
    if (!Days.inRange(isoDay)) {
      out.writeAscii(LocalDate.ofEpochDay(isoDay).toString());
      return;
    }
    // Years are counted from March, so that a leap day ends its year.
    int days = (int) isoDay - MARCH_OF_YEAR_0;
    int century = (4 * days + 3) / DAYS_IN_400_YEARS;
    int dayOfCentury = days - century * DAYS_IN_400_YEARS / 4;
    int yearOfCentury = (4 * dayOfCentury + 3) / 1461;
    int dayOfYear = dayOfCentury - yearOfCentury * 1461 / 4;
    int months = (5 * dayOfYear + 2) / 153;
    int year = century * 100 + yearOfCentury + (months < 10 ? 0 : 1);
    int at = out.length();
    byte[] bytes = out.reserve(10);
    putTwo(year / 100, bytes, at);
    putTwo(year % 100, bytes, at + 2);
    bytes[at + 4] = '-';
    putTwo(months < 10 ? months + 3 : months - 9, bytes, at + 5);
    bytes[at + 7] = '-';
    putTwo(dayOfYear - (153 * months + 2) / 5 + 1, bytes, at + 8);
    out.setLength(at + 10);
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
    bytes[at] = (byte) (pair >> Byte.SIZE);
    bytes[at + 1] = (byte) pair;
  }
}
