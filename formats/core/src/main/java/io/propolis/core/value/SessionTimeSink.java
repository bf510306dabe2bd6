package io.propolis.core.value;

import io.propolis.core.text.ByteSink;
import io.propolis.core.time.Days;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.time.TimeText;
import io.propolis.core.time.Zone;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Prints an instant with its offset and a wall clock without one, for an engine that puts the
 * latter in its session's zone. A zone that the table names comes first.
 */
final class SessionTimeSink extends TimeSink {
  private static final int MAX_LENGTH = 40;

  private final @Nullable Zone zone;
  private final int nanosPerTick;
  private final ByteSink text = new ByteSink(MAX_LENGTH);

  SessionTimeSink(TimeFormats formats, @Nullable Zone zone, int nanosPerTick) {
    super(formats);
    this.zone = zone;
    this.nanosPerTick = nanosPerTick;
  }

  @Override
  public boolean putWallClock(ColumnVector vector, int row, long second, int nano) {
    if (!Days.secondInRange(second)) {
      return false;
    }
    return zone == null
        ? put(vector, row, second, nano, "")
        : putInstant(vector, row, zone.instant(second), nano);
  }

  @Override
  public boolean putInstant(ColumnVector vector, int row, long second, int nano) {
    return second != Days.NONE && isNearRange(second) && put(vector, row, second, nano, "+00");
  }

  private boolean put(ColumnVector vector, int row, long second, int nano, String offset) {
    text.reset();
    TimeText.writeTimestamp(second, nano, ' ', text);
    text.writeAscii(offset);
    return nano % nanosPerTick == 0 && setBytes(vector, row, text.toByteArray(), 0, text.length());
  }
}
