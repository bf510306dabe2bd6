package io.propolis.avro.datum;

import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/**
 * Writes a scalar of one schema from its text, which the value rules read as they would for a
 * column of that type. It belongs to one thread.
 */
public final class TextToDatum {
  private final Schema schema;
  private final Logical logical;
  private final WriterClock clock;
  private final ColumnType type;
  private final ValueSink sink;
  private final ColumnVector value;

  /** Unless it {@code rounds}, a decimal with more digits than the schema's scale does not fit. */
  public TextToDatum(Schema schema, Logical logical, WriterClock clock, boolean rounds) {
    this.schema = schema;
    this.logical = logical;
    this.clock = clock;
    this.type =
        rounds && logical == Logical.DECIMAL
            ? ColumnType.numeric(
                Math.min(
                    Logical.precision(schema), Logical.MAX_DECIMAL_DIGITS + Logical.scale(schema)),
                Logical.scale(schema))
            : ColumnType.of(kindOf(schema, logical));
    this.sink = ValueSink.of(type, clock.zone());
    this.value = Vectors.create(type, 1);
  }

  private static Kind kindOf(Schema schema, Logical logical) {
    if (logical.isInstant() || logical.isWallClock()) {
      return logical.isInstant() ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP;
    }
    if (logical.isDecimal() || logical.isTimeOfDay()) {
      return logical.isDecimal() ? Kind.NUMERIC : Kind.TIME;
    }
    return logical == Logical.DATE
        ? Kind.DATE
        : logical == Logical.UUID && schema.getType() == Schema.Type.FIXED
            ? Kind.UUID
            : SchemaTypes.plain(schema.getType());
  }

  /** After false, the output may end in part of a value. */
  public boolean write(String text, DatumOutput out) {
    if (!sink.putText(value, 0, text) || value.isNull[0]) {
      return false;
    }
    switch (type.kind()) {
      case STRING:
        return schema.getType() == Schema.Type.ENUM
            ? schema.hasEnumSymbol(text) && writeLong(schema.getEnumOrdinal(text), out)
            : out.writeBytes(-1, Vectors.bytesAt(value, 0));
      case BOOLEAN:
        out.writeBoolean(whole() != 0);
        return true;
      case INT:
      case BIGINT:
        return writeLong(whole(), out);
      case FLOAT:
        out.writeFloat((float) ((DoubleColumnVector) value).vector[0]);
        return true;
      case DOUBLE:
        out.writeDouble(((DoubleColumnVector) value).vector[0]);
        return true;
      case NUMERIC:
        String digits = Vectors.stringAt(value, 0);
        return !digits.equals("NaN") && writeDecimal(new BigDecimal(digits), out);
      case UUID:
        return writeUuid(UUID.fromString(Vectors.stringAt(value, 0)), out);
      case TIME:
        LocalTime time = LocalTime.parse(Vectors.stringAt(value, 0));
        return out.writeTime(
            time.toSecondOfDay(), time.get(ChronoField.NANO_OF_SECOND), logical.unit());
      case DATE:
        return out.writeTime(clock.storedDay(whole()), 0, EpochUnit.SECONDS);
      case TIMESTAMP:
        return out.writeTime(Vectors.secondAt(value, 0), Vectors.nanoAt(value, 0), logical.unit());
      case TIMESTAMPTZ:
        return out.writeTime(
            clock.storedInstant(Vectors.secondAt(value, 0)),
            Vectors.nanoAt(value, 0),
            logical.unit());
      default:
        return false;
    }
  }

  private long whole() {
    return ((LongColumnVector) value).vector[0];
  }

  private static boolean writeLong(long number, DatumOutput out) {
    out.writeLong(number);
    return true;
  }

  private boolean writeDecimal(BigDecimal number, DatumOutput out) {
    if (logical == Logical.DECIMAL) {
      return out.writeDecimal(
          number, Logical.precision(schema), Logical.scale(schema), DatumInput.fixedSize(schema));
    }
    DatumOutput inner = new DatumOutput();
    inner.writeBytes(-1, number.unscaledValue().toByteArray());
    inner.writeLong(number.scale());
    return number.precision() <= Logical.MAX_DECIMAL_DIGITS
        && out.writeBytes(-1, inner.bytes().toByteArray());
  }

  private static boolean writeUuid(UUID uuid, DatumOutput out) {
    byte[] bytes =
        ByteBuffer.allocate(2 * Long.BYTES)
            .putLong(uuid.getMostSignificantBits())
            .putLong(uuid.getLeastSignificantBits())
            .array();
    return out.writeBytes(bytes.length, bytes);
  }
}
