package io.propolis.core.time;

import org.jspecify.annotations.Nullable;

/**
 * What the numbers in a host's date and timestamp vectors mean. Methods take and give seconds or
 * days since 1970, and give {@link Days#NONE} for a value that the other side cannot hold.
 */
public final class HostClock {
  /** Hive from 3.1 on: ISO days, and wall clocks counted as UTC. */
  public static final HostClock WALL_CLOCK = new HostClock(null, 1, null);

  private final @Nullable Zone instantsShownIn;
  private final int nanosPerTick;

  /** The zone of wall clocks, where that is not the one in which instants are shown. */
  private final @Nullable Zone session;

  private HostClock(@Nullable Zone instantsShownIn, int nanosPerTick, @Nullable Zone session) {
    this.session = session;
    this.instantsShownIn = instantsShownIn;
    this.nanosPerTick = nanosPerTick;
  }

  /**
   * Hive 2.3 and Spark: {@code java.sql} values, shown by the hybrid calendar and legacy zone
   * rules.
   */
  public static HostClock ofInstants(Zone jvmZone, int nanosPerTick) {
    return new HostClock(jvmZone, nanosPerTick, null);
  }

  /** For Spark, whose {@code java.sql} values are by the JVM's zone, but shown in the session's. */
  public HostClock inSession(Zone zone) {
    return new HostClock(instantsShownIn, nanosPerTick, zone);
  }

  /** A table's own zone takes the place of a session's. */
  public HostClock under(@Nullable Zone tableZone) {
    return session == null || tableZone == null ? this : inSession(tableZone);
  }

  public boolean holdsInstants() {
    return instantsShownIn != null;
  }

  public int nanosPerTick() {
    return nanosPerTick;
  }

  public long fromDay(long isoDay) {
    if (!Days.inRange(isoDay)) {
      return Days.NONE;
    }
    return instantsShownIn == null ? isoDay : Days.toHybrid(isoDay);
  }

  public long toDay(long hostDay) {
    return instantsShownIn == null ? hostDay : Days.fromHybrid(hostDay);
  }

  public long fromWallClock(long wallClock) {
    if (session == null || !Days.secondInRange(wallClock)) {
      return fromShown(wallClock);
    }
    long instant = session.instant(wallClock);
    return instant == Days.NONE ? Days.NONE : fromInstant(instant, session);
  }

  private long fromShown(long wallClock) {
    if (!Days.secondInRange(wallClock)) {
      return Days.NONE;
    }
    if (instantsShownIn == null) {
      return wallClock;
    }
    long hybrid = Days.secondToHybrid(wallClock);
    return hybrid == Days.NONE ? Days.NONE : instantsShownIn.legacyInstant(hybrid);
  }

  public long toWallClock(long hostSecond) {
    if (session == null) {
      return toShown(hostSecond);
    }
    long instant = toInstant(hostSecond, session);
    return instant == Days.NONE ? Days.NONE : session.wallClock(instant);
  }

  private long toShown(long hostSecond) {
    return instantsShownIn == null
        ? hostSecond
        : Days.secondFromHybrid(instantsShownIn.legacyWallClock(hostSecond));
  }

  /** A host that holds wall clocks gets that of {@code shownIn}. */
  public long fromInstant(long instant, Zone shownIn) {
    long wallClock = (instantsShownIn == null ? shownIn : instantsShownIn).wallClock(instant);
    boolean asIs =
        instantsShownIn != null && instant >= Zone.MODERN && Days.secondInRange(wallClock);
    return asIs ? instant : fromShown(wallClock);
  }

  public long toInstant(long hostSecond, Zone shownIn) {
    if (instantsShownIn != null && hostSecond >= Zone.MODERN) {
      return hostSecond;
    }
    long wallClock = toShown(hostSecond);
    return wallClock == Days.NONE
        ? Days.NONE
        : (instantsShownIn == null ? shownIn : instantsShownIn).instant(wallClock);
  }
}
