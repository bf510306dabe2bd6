package io.propolis.avro.encode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumOutput;
import io.propolis.avro.datum.TextToDatum;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.RowEncoder;
import io.propolis.core.write.ScalarText;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * The encoders of scalars. A column of another type than the schema's own goes by way of its text.
 */
final class ScalarEncoders {
  private interface Attempt {
    boolean write(ColumnVector vector, int row, DatumOutput out);
  }

  private final Column column;
  private final Schema schema;
  private final Logical logical;
  private final HostClock host;
  private final WriterClock clock;

  ScalarEncoders(Column column, Schema schema, HostClock host, WriterClock clock) {
    this.column = column;
    this.schema = schema;
    this.logical = Logical.of(schema);
    this.host = host;
    this.clock = clock;
  }

  DatumEncoder plan() {
    ScalarText text = ScalarText.forColumn(column, host);
    Attempt direct = direct();
    TextToDatum fromText = new TextToDatum(schema, logical, clock, false);
    Attempt attempt =
        direct != null
            ? direct
            : (vector, row, out) ->
                column.kind() != Kind.BINARY && fromText.write(text.of(vector, row), out);
    return (vector, row, out) -> {
      if (!attempt.write(vector, row, out)) {
        throw RowEncoder.cannotWrite(
            column,
            Excerpt.of(text.of(vector, row))
                + " does not fit "
                + Excerpt.of(schema.toString())
                + advice(vector, row));
      }
    };
  }

  private String advice(ColumnVector vector, int row) {
    if (!(vector instanceof TimestampColumnVector)
        || !(logical.isInstant() || logical.isWallClock())) {
      return "";
    }
    int nano = Vectors.nanoAt(vector, row);
    if (!logical.unit().holds(0, nano)) {
      String unit = EpochUnit.MICROS.holds(0, nano) ? "micros" : "nanos";
      return ". To keep it, set '"
          + TableProperties.WRITE_TIMESTAMPS
          + "'='"
          + unit
          + "', or give it the type timestamp-"
          + unit
          + " where there is a schema";
    }
    return logical.unit().holds(Vectors.secondAt(vector, row), nano)
        ? ". A time that the clocks of "
            + clock.zone().id()
            + " skipped needs '"
            + TableProperties.TIME_ZONE
            + "'='UTC'"
        : ". Nanoseconds reach only from 1677 to 2262";
  }

  private @Nullable Attempt direct() {
    Kind kind = column.kind();
    Schema.Type type = schema.getType();
    int fixedSize = DatumInput.fixedSize(schema);
    if (kind.isInteger() && (type == Schema.Type.INT || type == Schema.Type.LONG)) {
      return (vector, row, out) -> {
        long value = ((LongColumnVector) vector).vector[row];
        out.writeLong(value);
        return type == Schema.Type.LONG || value == (int) value;
      };
    }
    if (kind == Kind.BOOLEAN && type == Schema.Type.BOOLEAN) {
      return always(
          (vector, row, out) -> out.writeBoolean(((LongColumnVector) vector).vector[row] != 0));
    }
    if (kind == Kind.FLOAT && type == Schema.Type.FLOAT) {
      return always(
          (vector, row, out) -> out.writeFloat((float) ((DoubleColumnVector) vector).vector[row]));
    }
    if (kind == Kind.DOUBLE && type == Schema.Type.DOUBLE) {
      return always(
          (vector, row, out) -> out.writeDouble(((DoubleColumnVector) vector).vector[row]));
    }
    if (kind.isText() && type == Schema.Type.STRING) {
      return (vector, row, out) ->
          writeBytes(ScalarText.utf8At(column, vector, row), row, fixedSize, out);
    }
    if (kind == Kind.BINARY && (type == Schema.Type.BYTES || type == Schema.Type.FIXED)) {
      return (vector, row, out) -> writeBytes((BytesColumnVector) vector, row, fixedSize, out);
    }
    if (kind == Kind.DECIMAL && logical == Logical.DECIMAL) {
      int precision = Logical.precision(schema);
      int scale = Logical.scale(schema);
      return (vector, row, out) ->
          out.writeDecimal(
              Vectors.decimalAt(vector, row, column.type().scale()), precision, scale, fixedSize);
    }
    return time(kind);
  }

  private @Nullable Attempt time(Kind kind) {
    if (kind == Kind.DATE && logical == Logical.DATE) {
      return (vector, row, out) ->
          out.writeTime(
              clock.storedDay(ScalarText.isoDayAt(column, host, vector, row)),
              0,
              EpochUnit.SECONDS);
    }
    if (kind == Kind.TIMESTAMP && logical.isWallClock()) {
      return (vector, row, out) ->
          out.writeTime(
              ScalarText.wallClockAt(column, host, vector, row),
              Vectors.nanoAt(vector, row),
              logical.unit());
    }
    if ((kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ) && logical.isInstant()) {
      return (vector, row, out) -> {
        long second = Vectors.secondAt(vector, row);
        long instant =
            kind == Kind.TIMESTAMPTZ
                ? second
                : Days.secondInRange(host.toWallClock(second))
                    ? host.toInstant(second, clock.zone())
                    : Days.NONE;
        return instant != Days.NONE
            && out.writeTime(
                clock.storedInstant(instant), Vectors.nanoAt(vector, row), logical.unit());
      };
    }
    return null;
  }

  private static Attempt always(DatumEncoder encoder) {
    return (vector, row, out) -> {
      encoder.encode(vector, row, out);
      return true;
    };
  }

  private static boolean writeBytes(
      BytesColumnVector bytes, int row, int fixedSize, DatumOutput out) {
    return out.writeBytes(fixedSize, bytes.vector[row], bytes.start[row], bytes.length[row]);
  }
}
