package io.propolis.avro.schema;

import io.propolis.core.time.Days;

/** How a file counts days before 15 October 1582. */
public enum Calendar {
  /** Gregorian all the way back, as the specification says. */
  ISO,
  /** Julian before that day, as {@code java.sql} counts, and so Hive 2 and Spark 2. */
  HYBRID,
  /** Either. They agree from that day on, and each one's first day can stand for "no date". */
  UNKNOWN;

  private static final long ISO_FIRST = Days.of(1, 1, 1);
  private static final long HYBRID_FIRST = Days.toHybrid(ISO_FIRST);

  /** Gives {@link Days#NONE} for a day that does not exist, or that is in doubt. */
  long toIso(long day) {
    if (day >= Days.GREGORIAN_START || this == ISO) {
      return day;
    }
    return this == HYBRID
        ? Days.fromHybrid(day)
        : day == ISO_FIRST || day == HYBRID_FIRST ? ISO_FIRST : Days.NONE;
  }

  long secondToIso(long second) {
    long day = toIso(Math.floorDiv(second, Days.SECONDS));
    return day == Days.NONE ? Days.NONE : day * Days.SECONDS + Math.floorMod(second, Days.SECONDS);
  }

  boolean doubts(long day) {
    return this == UNKNOWN && day > HYBRID_FIRST && toIso(day) == Days.NONE;
  }
}
