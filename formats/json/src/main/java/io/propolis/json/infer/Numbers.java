package io.propolis.json.infer;

import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.value.FloatDigits;
import io.propolis.core.value.NumberText;
import io.propolis.core.value.PowersOfTen;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a type that holds every number it has seen, and that would round none of tomorrow's. */
final class Numbers implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final long EXACT_WHOLE = 1L << 53;

  /** Numbers with more digits than this are better left as they are written. */
  private static final int MAX_PLAIN_DIGITS = 100;

  private static final double SECONDS_IN_YEAR = 365.25 * Days.SECONDS;
  private static final Pattern NAME_OF_TIME =
      Pattern.compile(
          "(?i:.*(time|date|stamp|epoch|created|updated|modified|expir|deleted).*|(.*[_"
              + " .-])?(at|on|ts|day|seen|when)([_ .-].*)?)|.*[a-z](At|On|Ts)");
  private static final Pattern NAME_OF_OTHER =
      Pattern.compile(
          "(?i:(.*[_"
              + " .-])?ids?|.*(phone|size|bytes|count|number|key|duration|elapsed).*)|.*[a-z]I[dD]s?");

  private boolean fractional;
  private boolean beyondLong;
  private boolean beyondDouble;
  private boolean notFinite;
  private boolean extreme;

  /** Of those that are not 0, which stands for no time in many feeds. */
  private double min = Double.POSITIVE_INFINITY;

  private double max = Double.NEGATIVE_INFINITY;

  /** Takes a scale from 0 to 18. */
  private void add(long unscaled, int scale) {
    if (scale == 0) {
      beyondDouble |= unscaled > EXACT_WHOLE || unscaled < -EXACT_WHOLE;
      widen((double) unscaled);
    } else {
      beyondDouble = beyondDouble || !FloatDigits.keptByDouble(unscaled, scale);
      widen(unscaled / (double) PowersOfTen.get(scale));
    }
  }

  /** Takes the text of any JSON number, NaN or an infinity. */
  void add(NumberText parser, byte[] bytes, int offset, int length) {
    if (!parser.parse(bytes, offset, length)) {
      notFinite = true;
      return;
    }
    fractional |= !parser.isOnlyDigits();
    if (parser.isCompact()) {
      add(parser.unscaled(), parser.scale());
      return;
    }
    BigDecimal value = parser.toBigDecimal();
    beyondLong |= value.unscaledValue().bitLength() >= Long.SIZE;
    beyondDouble = beyondDouble || !FloatDigits.keptByDouble(value);
    extreme |= value.precision() > MAX_PLAIN_DIGITS || Math.abs(value.scale()) > MAX_PLAIN_DIGITS;
    widen(value.doubleValue());
  }

  private void widen(double value) {
    if (value > max && value != 0) {
      max = value;
    }
    if (value < min && value != 0) {
      min = value;
    }
  }

  void addAll(Numbers other) {
    fractional |= other.fractional;
    beyondLong |= other.beyondLong;
    beyondDouble |= other.beyondDouble;
    notFinite |= other.notFinite;
    extreme |= other.extreme;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
  }

  /** Never a decimal, whose scale would round a value that has not been seen. */
  ColumnType type() {
    if (!fractional && !notFinite && !beyondLong) {
      return ColumnType.of(Kind.BIGINT);
    }
    if (!beyondDouble) {
      return ColumnType.of(Kind.DOUBLE);
    }
    return notFinite || extreme ? ColumnType.of(Kind.STRING) : ColumnType.numeric(0, 0);
  }

  /**
   * The unit in which all the numbers are likely times, if there is one. A key that speaks of time
   * allows older ones.
   */
  @Nullable String likelyUnit(String key) {
    if (notFinite || NAME_OF_OTHER.matcher(key).matches()) {
      return null;
    }
    boolean named = NAME_OF_TIME.matcher(key).matches();
    for (EpochUnit unit : EpochUnit.values()) {
      if (spansLikelyYears(SECONDS_IN_YEAR * Math.pow(10, unit.digits()), named)) {
        return unit.name().toLowerCase(Locale.ROOT);
      }
    }
    boolean ofDays = key.matches("(?i).*date") && !fractional;
    return ofDays && spansLikelyYears(SECONDS_IN_YEAR / Days.SECONDS, true) ? "days" : null;
  }

  private boolean spansLikelyYears(double perYear, boolean named) {
    double first = 1970 + min / perYear;
    double last = 1970 + max / perYear;
    return last < 2100 && (named ? first >= 1800 && last >= 1980 : first >= 2000 && last >= 2000);
  }
}
