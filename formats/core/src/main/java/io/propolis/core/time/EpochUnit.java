package io.propolis.core.time;

import org.jspecify.annotations.Nullable;

/** The unit of a number that counts time since 1970. */
public enum EpochUnit {
  SECONDS(0),
  MILLIS(3),
  MICROS(6),
  NANOS(9);

  private final int digits;
  private final long perSecond;
  private final long nanos;

  EpochUnit(int digits) {
    this.digits = digits;
    this.perSecond = (long) Math.pow(10, digits);
    this.nanos = 1_000_000_000L / perSecond;
  }

  /**
   * The one unit in which a number with this many whole digits falls in 1973 to 2286, or as far
   * before 1970.
   */
  public static @Nullable EpochUnit byMagnitude(int wholeDigits) {
    switch (wholeDigits) {
      case 9:
      case 10:
        return SECONDS;
      case 12:
      case 13:
        return MILLIS;
      case 15:
      case 16:
        return MICROS;
      case 18:
      case 19:
        return NANOS;
      default:
        return null;
    }
  }

  /** The digits after the seconds. */
  public int digits() {
    return digits;
  }

  public long secondOf(long count) {
    return Math.floorDiv(count, perSecond);
  }

  public int nanoOf(long count) {
    return (int) (Math.floorMod(count, perSecond) * nanos);
  }

  /** Whether a time is neither too fine nor too far for a count of this unit. */
  public boolean holds(long second, int nano) {
    return nano % nanos == 0 && secondOf(count(second, nano)) == second;
  }

  public long count(long second, int nano) {
    return second * perSecond + nano / nanos;
  }
}
