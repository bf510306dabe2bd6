package io.propolis.core.hive;

import io.propolis.core.batch.Vectors;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Kind;
import java.sql.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/** The time classes of Hive 2.3, which Spark also uses. */
@SuppressWarnings({"deprecation", "JavaUtilDate"})
final class InstantWritables implements TimeWritables {
  /** Spark would cut a finer timestamp to microseconds. */
  private final int nanosPerTick =
      HostClasses.has("org.apache.spark.sql.hive.HiveInspectors") ? 1000 : 1;

  @Override
  public HostClock clock() {
    return HostClock.ofInstants(Zone.ofJvm(), nanosPerTick);
  }

  @Override
  public WritableReader reader(Kind kind, boolean reuse) {
    if (kind == Kind.DATE) {
      return WritableReaders.filling(
          org.apache.hadoop.hive.serde2.io.DateWritable::new,
          reuse,
          (date, vector, row) -> date.set((int) ((LongColumnVector) vector).vector[row]));
    }
    return (vector, row) -> {
      Timestamp time = new Timestamp(Vectors.secondAt(vector, row) * 1000);
      time.setNanos(Vectors.nanoAt(vector, row));
      return new TimestampWritable(time);
    };
  }

  @Override
  public VectorAssigner.Body assigner(Kind kind, PrimitiveObjectInspector inspector) {
    if (kind == Kind.DATE) {
      return (value, vector, row) ->
          Vectors.setLong(
              vector,
              row,
              ((org.apache.hadoop.hive.serde2.io.DateWritable)
                      inspector.getPrimitiveWritableObject(value))
                  .getDays());
    }
    return (value, vector, row) -> {
      Timestamp time = (Timestamp) inspector.getPrimitiveJavaObject(value);
      Vectors.setTime(vector, row, Math.floorDiv(time.getTime(), 1000L), time.getNanos());
    };
  }
}
