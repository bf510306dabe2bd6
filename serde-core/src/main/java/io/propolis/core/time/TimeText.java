package io.propolis.core.time;

import java.time.LocalDate;

/** Prints dates and times. Fractions of a second have as many digits as they need. */
public final class TimeText {
  private TimeText() {}

  public static String date(long isoDay) {
    return LocalDate.ofEpochDay(isoDay).toString();
  }

  /** The separator is a space in SQL and {@code T} in ISO 8601. */
  public static String wallClock(long second, int nano, char separator) {
    StringBuilder text =
        new StringBuilder(32).append(date(Math.floorDiv(second, Days.SECONDS))).append(separator);
    return appendTime(text, (int) Math.floorMod(second, Days.SECONDS), nano).toString();
  }

  public static String instant(long second, int nano) {
    return wallClock(second, nano, 'T') + 'Z';
  }

  public static String timeOfDay(int second, int nano) {
    return appendTime(new StringBuilder(18), second, nano).toString();
  }

  private static StringBuilder appendTime(StringBuilder text, int second, int nano) {
    appendTwoDigits(text, second / 3600).append(':');
    appendTwoDigits(text, second / 60 % 60).append(':');
    appendTwoDigits(text, second % 60);
    if (nano != 0) {
      text.append('.');
    }
    for (int rest = nano; rest != 0; rest = rest % 100_000_000 * 10) {
      text.append((char) ('0' + rest / 100_000_000));
    }
    return text;
  }

  private static StringBuilder appendTwoDigits(StringBuilder text, int value) {
    return text.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
  }
}
