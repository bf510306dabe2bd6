package io.propolis.core.value;

import io.propolis.core.time.HostClock;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.time.Zone;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Keeps a wall clock as written, and an instant as well as the host can. */
final class TimestampSink extends TimeSink {
  private final HostClock clock;
  private final Zone zone;
  private final int nanosPerTick;

  TimestampSink(TimeFormats formats, HostClock clock, Zone zone, int nanosPerTick) {
    super(formats);
    this.nanosPerTick = Math.max(nanosPerTick, clock.nanosPerTick());
    this.clock = clock;
    this.zone = zone;
  }

  @Override
  public boolean putWallClock(ColumnVector vector, int row, long second, int nano) {
    return nano % nanosPerTick == 0 && setTime(vector, row, clock.fromWallClock(second), nano);
  }

  @Override
  public boolean putInstant(ColumnVector vector, int row, long second, int nano) {
    return isNearRange(second)
        && nano % nanosPerTick == 0
        && setTime(vector, row, clock.fromInstant(second, zone), nano);
  }
}
