package io.propolis.core.time;

import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Digits;
import java.time.LocalDate;

/** Dates and times as strings, as {@link Digits} prints them. */
public final class TimeText {
  private static final int MAX_LENGTH = 40;

  private TimeText() {}

  public static String date(long isoDay) {
    return LocalDate.ofEpochDay(isoDay).toString();
  }

  public static String wallClock(long second, int nano, char separator) {
    ByteSink text = new ByteSink(MAX_LENGTH);
    Digits.writeTimestamp(second, nano, separator, text);
    return text.text();
  }

  public static String instant(long second, int nano) {
    return wallClock(second, nano, 'T') + 'Z';
  }

  public static String timeOfDay(int second, int nano) {
    ByteSink text = new ByteSink(MAX_LENGTH);
    Digits.writeTimeOfDay(second, nano, text);
    return text.text();
  }
}
