package io.propolis.pxf.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.DataException;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.hive.VectorAssigner;
import io.propolis.core.time.Days;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.IsoTimeParser;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;

/**
 * Turns the dates and timestamps that the agent's Hive library gives into ISO days and wall clocks.
 * Hive 2.3 puts them in the JVM's zone and the hybrid calendar, whatever wrote them.
 */
final class StoredTimes implements VectorAssigner.Times {
  /** For numbers that are ISO days and wall clocks already. */
  static final StoredTimes AS_THEY_ARE = new StoredTimes(day -> day, second -> second);

  private static final String DAY = "[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}";
  private static final String TIME = "[0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2}(?:\\.[0-9]{1,9})?";

  private final LongUnaryOperator isoDay;
  private final LongUnaryOperator wallClock;

  StoredTimes(LongUnaryOperator isoDay, LongUnaryOperator wallClock) {
    this.isoDay = isoDay;
    this.wallClock = wallClock;
  }

  /** As the library itself would show them. */
  static StoredTimes ofLibrary() {
    HostClock clock = HiveTypes.clock();
    return new StoredTimes(clock::toDay, clock::toWallClock);
  }

  @Override
  public VectorAssigner.Body of(Column column, PrimitiveObjectInspector inspector) {
    Kind stored = HiveTypes.of(inspector).kind();
    if (stored == Kind.STRING) {
      return parsing(column.kind(), (StringObjectInspector) inspector);
    }
    VectorAssigner.Body asStored =
        VectorAssigner.hostTimes(Column.alone("", ColumnType.of(stored)), inspector);
    return (value, vector, row) -> {
      asStored.assign(value, vector, row);
      boolean date = stored == Kind.DATE;
      long count =
          date
              ? isoDay.applyAsLong(((LongColumnVector) vector).vector[row])
              : wallClock.applyAsLong(Vectors.secondAt(vector, row));

      set(date, count, date ? 0 : Vectors.nanoAt(vector, row), vector, row);
    };
  }

  /** Hive reads text that is not of its own form as NULL. */
  private static VectorAssigner.Body parsing(Kind kind, StringObjectInspector inspector) {
    IsoTimeParser parser = new IsoTimeParser();
    Matcher form =
        Pattern.compile(
                kind == Kind.DATE
                    ? "(" + DAY + ")(?![0-9]).*"
                    : kind == Kind.TIMESTAMP
                        ? "(" + DAY + "[ T]" + TIME + ")"
                        : "(" + DAY + "(?: .*)?)")
            .matcher("");
    Zone zone = Zone.ofJvm();
    return (value, vector, row) -> {
      byte[] text =
          form.reset(inspector.getPrimitiveJavaObject(value).trim()).matches()
              ? form.group(1).getBytes(UTF_8)
              : new byte[0];
      if (!parser.parse(text, 0, text.length)) {
        Vectors.setNull(vector, row);
      } else if (kind == Kind.DATE) {
        set(true, parser.second() / Days.SECONDS, 0, vector, row);
      } else {
        set(
            false,
            kind == Kind.TIMESTAMPTZ && !parser.isInstant()
                ? zone.instant(parser.second())
                : parser.second(),
            parser.nano(),
            vector,
            row);
      }
    };
  }

  private static void set(boolean date, long count, int nano, ColumnVector vector, int row) {
    if (date ? !Days.inRange(count) : !Days.secondInRange(count)) {
      throw new DataException("it is not in the ISO calendar's years 1 to 9999");
    }
    if (date) {
      Vectors.setLong(vector, row, count);
    } else {
      Vectors.setTime(vector, row, count, nano);
    }
  }
}
