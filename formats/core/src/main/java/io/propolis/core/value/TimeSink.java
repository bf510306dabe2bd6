package io.propolis.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.time.IsoTimeParser;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.vector.Vectors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Turns text and numbers into wall clocks and instants, for the three types that hold time. */
public abstract class TimeSink extends ParsingSink {
  private static final int MAX_EPOCH_DIGITS = 21;

  private final TimeFormats formats;
  private final IsoTimeParser iso = new IsoTimeParser();

  TimeSink(TimeFormats formats) {
    this.formats = formats;
  }

  @Override
  final boolean parse(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    Temporal time =
        formats.hasPatterns() ? formats.parse(new String(bytes, offset, length, UTF_8)) : null;
    if (time instanceof ZonedDateTime) {
      ZonedDateTime instant = (ZonedDateTime) time;
      return putInstant(vector, row, instant.toEpochSecond(), instant.getNano());
    }
    if (time != null) {
      LocalDateTime wallClock = (LocalDateTime) time;
      return putWallClock(
          vector,
          row,
          wallClock.toEpochSecond(ZoneOffset.UTC),
          wallClock.get(ChronoField.NANO_OF_SECOND));
    }
    if (!iso.parse(bytes, offset, length)) {
      return super.parse(vector, row, bytes, offset, length);
    }
    return iso.isInstant()
        ? putInstant(vector, row, iso.second(), iso.nano())
        : putWallClock(vector, row, iso.second(), iso.nano());
  }

  @Override
  public final boolean putLong(ColumnVector vector, int row, long value) {
    // A pattern such as yyyyMMdd applies to numbers too.
    return formats.hasPatterns()
        ? putText(vector, row, Long.toString(value))
        : putDecimal(vector, row, value, 0);
  }

  @Override
  public final boolean putDecimal(ColumnVector vector, int row, long unscaled, int scale) {
    if (scale != 0 || unscaled == Long.MIN_VALUE) {
      return super.putDecimal(vector, row, unscaled, scale);
    }
    EpochUnit unit = formats.unit();
    if (unit == null && (formats.countsDays() || unscaled == 0)) {
      return Days.inRange(unscaled)
          && (formats.countsDays() ? putDate(vector, row, unscaled) : putZero(vector, row));
    }
    if (unit == null) {
      int digits = 1;
      while (digits <= PowersOfTen.MAX && Math.abs(unscaled) >= PowersOfTen.get(digits)) {
        digits++;
      }
      unit = EpochUnit.byMagnitude(digits);
    }
    return unit != null
        && putCount(vector, row, unit, unit.secondOf(unscaled), unit.nanoOf(unscaled));
  }

  @Override
  public final boolean putDecimal(ColumnVector vector, int row, BigDecimal value) {
    if (value.signum() == 0) {
      return putDecimal(vector, row, 0, 0);
    }
    if (Math.abs(wholeDigits(value)) > MAX_EPOCH_DIGITS) {
      return false;
    }
    if (formats.countsDays()) {
      return wholeDigits(value) <= PowersOfTen.MAX
          && value.stripTrailingZeros().scale() <= 0
          && putDecimal(vector, row, value.longValue(), 0);
    }
    EpochUnit unit =
        formats.unit() != null ? formats.unit() : EpochUnit.byMagnitude((int) wholeDigits(value));
    if (unit == null) {
      return false;
    }
    BigDecimal seconds = value.movePointLeft(unit.digits()).stripTrailingZeros();
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    return seconds.scale() <= 9
        && whole.precision() <= PowersOfTen.MAX
        && putCount(
            vector,
            row,
            unit,
            whole.longValue(),
            seconds.subtract(whole).movePointRight(9).intValue());
  }

  /** The start of 1970, which is the same in every unit. */
  boolean putZero(ColumnVector vector, int row) {
    return putInstant(vector, row, 0, 0);
  }

  private boolean putCount(ColumnVector vector, int row, EpochUnit unit, long second, int nano) {
    boolean fits = putInstant(vector, row, second, nano);
    if (!fits || formats.unit() != null || formats.goesByMagnitude()) {
      return fits;
    }
    return refuse(Refusal.ofMissingUnit(formats, unit, second, nano));
  }

  /**
   * Whether an instant is near enough to the years 1 to 9999 for zone rules to be applied to it.
   */
  static boolean isNearRange(long instant) {
    return Days.secondInRange(instant + Days.SECONDS) || Days.secondInRange(instant - Days.SECONDS);
  }

  static boolean setTime(ColumnVector vector, int row, long second, int nano) {
    if (second == Days.NONE) {
      return false;
    }
    Vectors.setTime(vector, row, second, nano);
    return true;
  }
}
