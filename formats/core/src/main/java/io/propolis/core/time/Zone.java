package io.propolis.core.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.SimpleTimeZone;
import java.util.TimeZone;

/**
 * A time zone under both of Java's rule sets. They agree from 1900 on; before that, {@code
 * java.time} knows local mean time and the legacy {@code java.util} rules do not. All times are
 * seconds since 1970, and a wall clock is counted as if it were UTC.
 */
public final class Zone {
  public static final Zone UTC = new Zone(ZoneId.of("UTC"));

  /** From this instant on, the rule sets and the calendars all agree. */
  public static final long MODERN = LocalDate.of(1900, 1, 3).toEpochDay() * Days.SECONDS;

  private final ZoneId id;
  private final ZoneRules rules;
  private final boolean fixed;
  private final int fixedOffset;
  private final TimeZone legacy;

  public Zone(ZoneId id) {
    this.id = id;
    this.rules = id.getRules();
    this.fixed = rules.isFixedOffset();
    this.fixedOffset = rules.getOffset(Instant.EPOCH).getTotalSeconds();
    this.legacy =
        fixed ? new SimpleTimeZone(fixedOffset * 1000, id.getId()) : TimeZone.getTimeZone(id);
  }

  public static Zone ofJvm() {
    return new Zone(ZoneId.systemDefault());
  }

  public ZoneId id() {
    return id;
  }

  public long wallClock(long instant) {
    return instant
        + (fixed ? fixedOffset : rules.getOffset(Instant.ofEpochSecond(instant)).getTotalSeconds());
  }

  /**
   * The earlier instant where clocks were set back, and {@link Days#NONE} where they skipped it.
   */
  public long instant(long wallClock) {
    if (fixed) {
      return wallClock - fixedOffset;
    }
    List<ZoneOffset> offsets =
        rules.getValidOffsets(LocalDateTime.ofEpochSecond(wallClock, 0, ZoneOffset.UTC));
    return offsets.isEmpty() ? Days.NONE : wallClock - offsets.get(0).getTotalSeconds();
  }

  public long legacyWallClock(long instant) {
    return instant + legacyOffset(instant);
  }

  /** As {@link #instant}, but the later of two instants, as {@code java.sql.Timestamp} chooses. */
  public long legacyInstant(long wallClock) {
    long later = wallClock - legacyOffset(wallClock + Days.SECONDS);
    if (legacyWallClock(later) == wallClock) {
      return later;
    }
    long earlier = wallClock - legacyOffset(wallClock - Days.SECONDS);
    return legacyWallClock(earlier) == wallClock ? earlier : Days.NONE;
  }

  private int legacyOffset(long instant) {
    return legacy.getOffset(instant * 1000) / 1000;
  }
}
