package io.propolis.core.value;

import io.propolis.core.time.Days;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.time.Zone;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Takes dates, and times that are exactly midnight. */
public final class DateSink extends TimeSink {
  private final HostClock clock;
  private final Zone zone;

  DateSink(TimeFormats formats, HostClock clock, Zone zone) {
    super(formats);
    this.clock = clock;
    this.zone = zone;
  }

  @Override
  public boolean putDate(ColumnVector vector, int row, long isoDay) {
    long hostDay = clock.fromDay(isoDay);
    return hostDay != Days.NONE && setLong(vector, row, hostDay);
  }

  @Override
  public boolean putWallClock(ColumnVector vector, int row, long second, int nano) {
    return nano == 0 && second % Days.SECONDS == 0 && putDate(vector, row, second / Days.SECONDS);
  }

  @Override
  public boolean putInstant(ColumnVector vector, int row, long second, int nano) {
    return isNearRange(second) && putWallClock(vector, row, zone.wallClock(second), nano);
  }

  @Override
  boolean putZero(ColumnVector vector, int row) {
    return putDate(vector, row, 0);
  }
}
