package io.propolis.core.time;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Day numbers since 1970, in the ISO calendar and in the hybrid one that is Julian before 15
 * October 1582. Converting between them keeps the year, month and day.
 */
public final class Days {
  /** Stands for a date or time that does not exist. */
  public static final long NONE = Long.MIN_VALUE;

  public static final long SECONDS = 86_400;

  private static final long FIRST = LocalDate.of(1, 1, 1).toEpochDay();
  public static final long LAST = LocalDate.of(9999, 12, 31).toEpochDay();
  public static final long GREGORIAN_START = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long DROPPED_START = LocalDate.of(1582, 10, 5).toEpochDay();

  // Years are counted from March, so that a leap day ends its year.
  private static final int ISO_MARCH_OF_YEAR_0 = -719_468;
  private static final int JULIAN_MARCH_OF_YEAR_0 = -719_470;

  private Days() {}

  /** Whether a day is in the years 1 to 9999, which are all that SQL hosts can show. */
  public static boolean inRange(long day) {
    return day >= FIRST && day <= LAST;
  }

  public static boolean secondInRange(long second) {
    return second >= FIRST * SECONDS && second < (LAST + 1) * SECONDS;
  }

  /** The ISO day of a date in a year from 1 on, or {@link #NONE}. */
  public static long of(int year, int month, int day) {
    if (year < 1
        || month < 1
        || month > 12
        || day < 1
        || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
      return NONE;
    }
    int years = month > 2 ? year : year - 1;
    return ISO_MARCH_OF_YEAR_0
        + 365L * years
        + years / 4
        - years / 100
        + years / 400
        + sinceMarch(month, day);
  }

  /** Gives {@link #NONE} for the ten days that October 1582 lost. */
  public static long toHybrid(long isoDay) {
    if (isoDay >= GREGORIAN_START) {
      return isoDay;
    }
    if (isoDay >= DROPPED_START || isoDay < FIRST) {
      return NONE;
    }
    LocalDate date = LocalDate.ofEpochDay(isoDay);
    int years = date.getMonthValue() > 2 ? date.getYear() : date.getYear() - 1;
    return JULIAN_MARCH_OF_YEAR_0
        + 365L * years
        + years / 4
        + sinceMarch(date.getMonthValue(), date.getDayOfMonth());
  }

  /** Gives {@link #NONE} for leap days that only the Julian calendar has, and before the year 1. */
  public static long fromHybrid(long hybridDay) {
    if (hybridDay >= GREGORIAN_START) {
      return hybridDay;
    }
    if (hybridDay < JULIAN_MARCH_OF_YEAR_0) {
      return NONE;
    }
    int days = (int) (hybridDay - JULIAN_MARCH_OF_YEAR_0);
    int years = (4 * days + 3) / 1461;
    int dayOfYear = days - 1461 * years / 4;
    int months = (5 * dayOfYear + 2) / 153;
    int day = dayOfYear - (153 * months + 2) / 5 + 1;
    return months < 10 ? of(years, months + 3, day) : of(years + 1, months - 9, day);
  }

  public static long secondToHybrid(long isoSecond) {
    return atTimeOf(toHybrid(Math.floorDiv(isoSecond, SECONDS)), isoSecond);
  }

  public static long secondFromHybrid(long hybridSecond) {
    return atTimeOf(fromHybrid(Math.floorDiv(hybridSecond, SECONDS)), hybridSecond);
  }

  private static long atTimeOf(long day, long second) {
    return day == NONE ? NONE : day * SECONDS + Math.floorMod(second, SECONDS);
  }

  private static int sinceMarch(int month, int day) {
    return (153 * (month > 2 ? month - 3 : month + 9) + 2) / 5 + day - 1;
  }
}
