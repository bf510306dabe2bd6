package io.propolis.core.value;

import io.propolis.core.text.TextLimit;
import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.time.TimeText;
import io.propolis.core.type.ColumnType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Why a sink has refused a value, where there is more to say than that it does not fit. */
public final class Refusal {
  /** How the problem of a number starts that only an audit refuses. */
  public static final String ROUNDED = "is rounded to ";

  private final String problem;
  private final String reading;
  private final @Nullable String formats;

  private Refusal(String problem, String reading, @Nullable String formats) {
    this.problem = problem;
    this.reading = reading;
    this.formats = formats;
  }

  static Refusal of(TextLimit limit) {
    return new Refusal(limit.problem(), "", null);
  }

  static Refusal ofRounding(ColumnType type) {
    return new Refusal(ROUNDED + type, "", null);
  }

  /** For a number whose magnitude suggests a unit, in which it is the given time. */
  static Refusal ofMissingUnit(TimeFormats given, EpochUnit likely, long second, int nano) {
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
    return new Refusal(
        "is a number with no unit",
        times.toString(),
        (given.toString().isEmpty() ? "" : given + ",") + nameOf(likely));
  }

  private static String nameOf(EpochUnit unit) {
    return unit.name().toLowerCase(Locale.ROOT);
  }

  public String problem() {
    return problem;
  }

  /** What the value could mean, if anything. */
  public String reading() {
    return reading;
  }

  /** For a missing unit, the column's formats with the likely one added. */
  public @Nullable String formats() {
    return formats;
  }
}
