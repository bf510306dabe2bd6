package io.propolis.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.propolis.core.table.Table;
import io.propolis.core.text.TextLimit;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.Days;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Puts values of any kind into the vector of one scalar type. These classes are the value rules: a
 * conversion that loses nothing succeeds, and one that would change the value returns false, which
 * leaves the slot for the caller to null.
 *
 * <p>A sink may keep a reference to the bytes that it is given. It belongs to one thread.
 */
public abstract class ValueSink {
  private @Nullable Refusal refusal;

  /** Takes valid UTF-8. */
  public abstract boolean putText(
      ColumnVector vector, int row, byte[] bytes, int offset, int length);

  public final boolean putText(ColumnVector vector, int row, String text) {
    byte[] bytes = Utf8.encode(text);
    return putText(vector, row, bytes, 0, bytes.length);
  }

  public boolean putBytes(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    return false;
  }

  public final boolean putBase64(
      ColumnVector vector, int row, byte[] text, int offset, int length) {
    byte[] bytes = fromBase64(text, offset, length);
    return bytes != null && putBytes(vector, row, bytes, 0, bytes.length);
  }

  /** Gives null for text that is not base64. */
  public static byte @Nullable [] fromBase64(byte[] text, int offset, int length) {
    try {
      return Base64.getDecoder().decode(Arrays.copyOfRange(text, offset, offset + length));
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  public boolean putBoolean(ColumnVector vector, int row, boolean value) {
    return false;
  }

  public boolean putLong(ColumnVector vector, int row, long value) {
    return putDecimal(vector, row, value, 0);
  }

  /** Takes a scale from 0 to 18. */
  public boolean putDecimal(ColumnVector vector, int row, long unscaled, int scale) {
    return putDecimal(vector, row, BigDecimal.valueOf(unscaled, scale));
  }

  public boolean putDecimal(ColumnVector vector, int row, BigDecimal value) {
    return false;
  }

  /** By default takes the digits that the number prints with, so that 0.1 is one tenth. */
  public boolean putDouble(ColumnVector vector, int row, double value) {
    return putText(vector, row, NumberOutput.toString(value, true));
  }

  public boolean putFloat(ColumnVector vector, int row, float value) {
    return putText(vector, row, NumberOutput.toString(value, true));
  }

  public boolean putDate(ColumnVector vector, int row, long isoDay) {
    return putWallClock(vector, row, isoDay * Days.SECONDS, 0);
  }

  /** Takes a date and time without a zone, in seconds since 1970 as if it were UTC. */
  public boolean putWallClock(ColumnVector vector, int row, long second, int nano) {
    return false;
  }

  public boolean putInstant(ColumnVector vector, int row, long second, int nano) {
    return false;
  }

  /** After a false: why, if there is more to say than that the value does not fit. */
  public final @Nullable Refusal takeRefusal() {
    Refusal taken = refusal;
    refusal = null;
    return taken;
  }

  final boolean refuse(Refusal why) {
    refusal = why;
    return false;
  }

  final boolean isWithin(@Nullable TextLimit limit, byte[] bytes, int offset, int length) {
    return limit == null || limit.allows(bytes, offset, length) || refuse(Refusal.of(limit));
  }

  /** The sink of a scalar column. A host that holds wall clocks shows instants in {@code zone}. */
  public static ValueSink of(Column column, Table table, Zone zone) {
    return of(column.type(), column, table, zone);
  }

  /** For a value that belongs to no table. */
  public static ValueSink of(ColumnType type, Zone zone) {
    return of(type, new TimeFormats(""), HostClock.WALL_CLOCK, null, zone);
  }

  /** For values of some type that go into a column, under that column's rules. */
  public static ValueSink of(ColumnType type, Column column, Table table, Zone zone) {
    if (type.kind() == Kind.SESSION_TIME) {
      return new SessionTimeSink(table.timeFormats(column), table.timeZone(), type.nanosPerTick());
    }
    Zone session = type.kind() == Kind.TIMESTAMPTZ ? table.sessionZone() : null;
    ValueSink sink =
        of(
            type,
            table.timeFormats(column),
            table.clock(),
            table.textLimit(column),
            session == null ? zone : table.timeZoneOr(session));
    return table.audit() == null ? sink : UnroundedSink.around(sink, type);
  }

  private static ValueSink of(
      ColumnType type, TimeFormats formats, HostClock clock, @Nullable TextLimit text, Zone zone) {
    switch (type.kind()) {
      case BOOLEAN:
        return new BooleanSink();
      case TINYINT:
      case SMALLINT:
      case INT:
      case BIGINT:
        return new IntegerSink(type.kind());
      case FLOAT:
      case DOUBLE:
        return new FloatingSink(type.kind());
      case DECIMAL:
        return new DecimalSink(type.size(), type.scale());
      case STRING:
      case VARCHAR:
      case CHAR:
        return new TextSink(type, text);
      case BINARY:
        return new BinarySink();
      case DATE:
        return new DateSink(formats, clock, zone);
      case TIMESTAMP:
        return new TimestampSink(formats, clock, zone, type.nanosPerTick());
      case TIMESTAMPTZ:
        return new InstantSink(formats, zone, type.nanosPerTick());
      case TIME:
        return new TimeOfDaySink(type.nanosPerTick());
      case UUID:
        return new UuidSink();
      case NUMERIC:
        return new NumericSink(type.size(), type.scale());
      case JSON:
        return new JsonSink(text);
      default:
        return new NullOnlySink();
    }
  }

  static boolean setLong(ColumnVector vector, int row, long value) {
    Vectors.setLong(vector, row, value);
    return true;
  }

  static boolean setText(ColumnVector vector, int row, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return setBytes(vector, row, bytes, 0, bytes.length);
  }

  static boolean setBytes(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    BytesColumnVector text = (BytesColumnVector) vector;
    // Most often it is the same buffer, and storing a reference costs the collector's barrier.
    if (text.vector[row] != bytes) {
      text.vector[row] = bytes;
    }
    text.start[row] = offset;
    text.length[row] = length;
    vector.isNull[row] = false;
    return true;
  }
}
