package io.propolis.core.hive;

import io.propolis.core.time.HostClock;
import io.propolis.core.type.Kind;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/** The host's classes for dates and timestamps, of which Hive has had two generations. */
interface TimeWritables {
  TimeWritables HOST =
      HostClasses.has("org.apache.hadoop.hive.serde2.io.TimestampWritableV2")
          ? new WallClockWritables()
          : new InstantWritables();

  HostClock clock();

  /** Reads a date or either kind of timestamp. */
  WritableReader reader(Kind kind, boolean reuse);

  /** Stores a date or either kind of timestamp in a vector of the same type. */
  VectorAssigner.Body assigner(Kind kind, PrimitiveObjectInspector inspector);
}
