package io.propolis.core.hive.drift;

import io.propolis.core.time.HostClock;
import io.propolis.core.type.Kind;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/**
 * The host's classes for dates and timestamps, of which Hive has had two generations. Days and
 * seconds are as its {@link #clock} counts them.
 */
public interface TimeWritables {
  TimeWritables HOST =
      Drift.hasClass("org.apache.hadoop.hive.serde2.io.TimestampWritableV2")
          ? new WallClockWritables()
          : new InstantWritables();

  HostClock clock();

  Object newDate();

  /** Takes what {@link #newDate} gave, and gives it back. */
  Object setDate(Object date, int day);

  Object timestamp(Kind kind, long second, int nano);

  /** Stores a date or either kind of timestamp in a vector of the same type. */
  void store(
      Kind kind, Object value, PrimitiveObjectInspector inspector, ColumnVector vector, int row);
}
