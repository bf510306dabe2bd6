package io.propolis.core.hive.drift;

import io.propolis.core.time.HostClock;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.sql.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/** The time classes of Hive 2.3, which Spark also uses. */
@SuppressWarnings({"deprecation", "JavaUtilDate"})
final class InstantWritables implements TimeWritables {
  /** Spark would cut a finer timestamp to microseconds. */
  private final int nanosPerTick = Drift.IS_SPARK ? 1000 : 1;

  @Override
  public HostClock clock() {
    HostClock clock = HostClock.ofInstants(Zone.ofJvm(), nanosPerTick);
    return Drift.IS_SPARK ? clock.inSession(new Zone(Drift.sparkSessionZone())) : clock;
  }

  @Override
  public Object newDate() {
    return new org.apache.hadoop.hive.serde2.io.DateWritable();
  }

  @Override
  public Object setDate(Object date, int day) {
    ((org.apache.hadoop.hive.serde2.io.DateWritable) date).set(day);
    return date;
  }

  @Override
  public Object timestamp(Kind kind, long second, int nano) {
    Timestamp time = new Timestamp(second * 1000);
    time.setNanos(nano);
    return new TimestampWritable(time);
  }

  @Override
  public void store(
      Kind kind, Object value, PrimitiveObjectInspector inspector, ColumnVector vector, int row) {
    if (kind == Kind.DATE) {
      Vectors.setLong(
          vector,
          row,
          ((org.apache.hadoop.hive.serde2.io.DateWritable)
                  inspector.getPrimitiveWritableObject(value))
              .getDays());
    } else {
      Timestamp time = (Timestamp) inspector.getPrimitiveJavaObject(value);
      Vectors.setTime(vector, row, Math.floorDiv(time.getTime(), 1000L), time.getNanos());
    }
  }
}
