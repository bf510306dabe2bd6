package io.propolis.core.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.StringJoiner;

/** A number in a time column that names no unit, and whose magnitude suggests one. */
public final class MissingUnit {
  private final String formats;
  private final String reading;

  public MissingUnit(TimeFormats given, EpochUnit likely, long second, int nano) {
    formats = given.toString().isEmpty() ? nameOf(likely) : given + "," + nameOf(likely);
    BigDecimal count =
        BigDecimal.valueOf(second).add(BigDecimal.valueOf(nano, 9)).movePointRight(likely.digits());
    StringJoiner times = new StringJoiner("; ", "", " UTC");
    for (EpochUnit unit : EpochUnit.values()) {
      BigDecimal seconds = count.movePointLeft(unit.digits());
      BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
      if (Math.abs(unit.digits() - likely.digits()) <= 3 && Days.secondInRange(whole.longValue())) {
        times.add(
            "as "
                + nameOf(unit)
                + ", "
                + TimeText.wallClock(
                    whole.longValue(), seconds.subtract(whole).movePointRight(9).intValue(), ' '));
      }
    }
    reading = times.toString();
  }

  private static String nameOf(EpochUnit unit) {
    return unit.name().toLowerCase(Locale.ROOT);
  }

  /** The column's formats with that unit added. */
  public String formats() {
    return formats;
  }

  /** The times that the unit and its neighbours would give, as any of them may be the right one. */
  public String reading() {
    return reading;
  }
}
