package io.propolis.core.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Digits;
import io.propolis.core.text.Words;
import java.time.LocalDate;
import java.util.stream.IntStream;

/** Prints dates and times, as strings or straight into bytes. */
public final class TimeText {
  private static final int MAX_LENGTH = 40;
  private static final int DAYS_IN_400_YEARS = 146_097;
  private static final int DAYS_IN_4_YEARS = 1461;
  private static final int MARCH_OF_YEAR_0 = -719_468;
  private static final int LAST_OF_DECEMBER = 305;

  /** {@code -MM-dd} as a word, for each day from 1 March to 29 February. */
  private static final long[] MONTHS_AND_DAYS =
      IntStream.range(0, 366)
          .mapToObj(LocalDate.of(1999, 3, 1)::plusDays)
          .mapToLong(TimeText::monthAndDay)
          .toArray();

  private TimeText() {}

  private static long monthAndDay(LocalDate date) {
    long month = '-' | Digits.pair(date.getMonthValue()) << Byte.SIZE;
    long day = '-' | Digits.pair(date.getDayOfMonth()) << Byte.SIZE;
    return month | day << (3 * Byte.SIZE);
  }

  public static String date(long isoDay) {
    return LocalDate.ofEpochDay(isoDay).toString();
  }

  public static String wallClock(long second, int nano, char separator) {
    ByteSink text = new ByteSink(MAX_LENGTH);
    writeTimestamp(second, nano, separator, text);
    return text.text();
  }

  public static String instant(long second, int nano) {
    return wallClock(second, nano, 'T') + 'Z';
  }

  public static String timeOfDay(int second, int nano) {
    ByteSink text = new ByteSink(MAX_LENGTH);
    writeTimeOfDay(second, nano, text);
    return text.text();
  }

  public static void writeDate(long isoDay, ByteSink out) {
    out.setLength(putDate(isoDay, out.reserve(Digits.ROOM), out.length()));
  }

  /** As {@link #writeDate}, into an array with {@link Digits#ROOM}. Gives the end. */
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
            ? Digits.pair(century) | (long) Digits.pair(yearOfCentury) << Short.SIZE
            : Digits.pair(century + 1) | (long) Digits.pair(0) << Short.SIZE;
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
    Digits.putTwo(second / 3600, bytes, at);
    bytes[at + 2] = ':';
    Digits.putTwo(second / 60 % 60, bytes, at + 3);
    bytes[at + 5] = ':';
    Digits.putTwo(second % 60, bytes, at + 6);
    out.setLength(at + 8);
    if (nano != 0) {
      out.write('.');
    }
    for (int rest = nano; rest != 0; rest = rest % 100_000_000 * 10) {
      out.write('0' + rest / 100_000_000);
    }
  }
}
