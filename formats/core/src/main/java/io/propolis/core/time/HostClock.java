package io.propolis.core.time;

import org.jspecify.annotations.Nullable;

/**
 * What the numbers in a host's date and timestamp vectors mean. Methods take and give seconds or
 * days since 1970, and give {@link Days#NONE} for a value that the other side cannot hold.
 */
public final class HostClock {
  /** Hive from 3.1 on: ISO days, and wall clocks counted as UTC. */
  public static final HostClock WALL_CLOCK = new HostClock(null, 1);

  private final @Nullable Zone instantsShownIn;
  private final int nanosPerTick;

  private HostClock(@Nullable Zone instantsShownIn, int nanosPerTick) {
    this.instantsShownIn = instantsShownIn;
    this.nanosPerTick = nanosPerTick;
  }

  /**
   * Hive 2.3 and Spark: {@code java.sql} values, shown by the hybrid calendar and legacy zone
   * rules.
   */
  public static HostClock ofInstants(Zone jvmZone, int nanosPerTick) {
    return new HostClock(jvmZone, nanosPerTick);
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
    return instantsShownIn == null
        ? hostSecond
        : Days.secondFromHybrid(instantsShownIn.legacyWallClock(hostSecond));
  }

  /** A host that holds wall clocks gets that of {@code shownIn}. */
  public long fromInstant(long instant, Zone shownIn) {
    long wallClock = (instantsShownIn == null ? shownIn : instantsShownIn).wallClock(instant);
    boolean asIs =
        instantsShownIn != null && instant >= Zone.MODERN && Days.secondInRange(wallClock);
    return asIs ? instant : fromWallClock(wallClock);
  }

  public long toInstant(long hostSecond, Zone shownIn) {
    if (instantsShownIn != null && hostSecond >= Zone.MODERN) {
      return hostSecond;
    }
    long wallClock = toWallClock(hostSecond);
    return wallClock == Days.NONE
        ? Days.NONE
        : (instantsShownIn == null ? shownIn : instantsShownIn).instant(wallClock);
  }
}
