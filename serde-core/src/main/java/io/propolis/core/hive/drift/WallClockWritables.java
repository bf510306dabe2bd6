package io.propolis.core.hive.drift;

import io.propolis.core.time.HostClock;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/** The time classes of Hive from 3.1 on. */
final class WallClockWritables implements TimeWritables {
  @Override
  public HostClock clock() {
    return HostClock.WALL_CLOCK;
  }

  @Override
  public Object newDate() {
    return new DateWritableV2();
  }

  @Override
  public Object setDate(Object date, int day) {
    ((DateWritableV2) date).set(day);
    return date;
  }

  @Override
  public Object timestamp(Kind kind, long second, int nano) {
    return kind == Kind.TIMESTAMP
        ? new TimestampWritableV2(Timestamp.ofEpochSecond(second, nano))
        : new TimestampLocalTZWritable(new TimestampTZ(second, nano, ZoneOffset.UTC));
  }

  @Override
  public void store(
      Kind kind, Object value, PrimitiveObjectInspector inspector, ColumnVector vector, int row) {
    if (kind == Kind.DATE) {
      Vectors.setLong(
          vector, row, ((DateWritableV2) inspector.getPrimitiveWritableObject(value)).getDays());
    } else if (kind == Kind.TIMESTAMP) {
      Timestamp time = (Timestamp) inspector.getPrimitiveJavaObject(value);
      Vectors.setTime(vector, row, time.toEpochSecond(), time.getNanos());
    } else {
      TimestampTZ time = (TimestampTZ) inspector.getPrimitiveJavaObject(value);
      Vectors.setTime(vector, row, time.getEpochSecond(), time.getNanos());
    }
  }
}
