package io.propolis.core.hive;

import io.propolis.core.batch.Vectors;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Kind;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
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
  public WritableReader reader(Kind kind, boolean reuse) {
    switch (kind) {
      case DATE:
        DateWritableV2 shared = new DateWritableV2();
        return (vector, row) -> {
          DateWritableV2 date = reuse ? shared : new DateWritableV2();
          date.set((int) ((LongColumnVector) vector).vector[row]);
          return date;
        };
      case TIMESTAMP:
        return (vector, row) ->
            new TimestampWritableV2(
                Timestamp.ofEpochSecond(
                    Vectors.secondAt(vector, row), Vectors.nanoAt(vector, row)));
      default:
        return (vector, row) ->
            new TimestampLocalTZWritable(
                new TimestampTZ(
                    Vectors.secondAt(vector, row), Vectors.nanoAt(vector, row), ZoneOffset.UTC));
    }
  }

  @Override
  public VectorAssigner.Body assigner(Kind kind, PrimitiveObjectInspector inspector) {
    switch (kind) {
      case DATE:
        return (value, vector, row) ->
            Vectors.setLong(
                vector,
                row,
                ((DateWritableV2) inspector.getPrimitiveWritableObject(value)).getDays());
      case TIMESTAMP:
        return (value, vector, row) -> {
          Timestamp time = (Timestamp) inspector.getPrimitiveJavaObject(value);
          Vectors.setTime(vector, row, time.toEpochSecond(), time.getNanos());
        };
      default:
        return (value, vector, row) -> {
          TimestampTZ time = (TimestampTZ) inspector.getPrimitiveJavaObject(value);
          Vectors.setTime(vector, row, time.getEpochSecond(), time.getNanos());
        };
    }
  }
}
