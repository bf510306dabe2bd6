package io.propolis.core.value;

import io.propolis.core.time.Days;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.time.Zone;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Keeps an instant, and takes a wall clock to be that of the table's zone. */
final class InstantSink extends TimeSink {
  private final Zone zone;
  private final int nanosPerTick;

  InstantSink(TimeFormats formats, Zone zone, int nanosPerTick) {
    super(formats);
    this.nanosPerTick = nanosPerTick;
    this.zone = zone;
  }

  @Override
  public boolean putWallClock(ColumnVector vector, int row, long second, int nano) {
    return Days.secondInRange(second)
        && nano % nanosPerTick == 0
        && setTime(vector, row, zone.instant(second), nano);
  }

  @Override
  public boolean putInstant(ColumnVector vector, int row, long second, int nano) {
    return isNearRange(second) && nano % nanosPerTick == 0 && setTime(vector, row, second, nano);
  }
}
