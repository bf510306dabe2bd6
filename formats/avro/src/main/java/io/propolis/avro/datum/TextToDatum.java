package io.propolis.avro.datum;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.time.Days;
import io.propolis.core.time.IsoTimeParser;
import io.propolis.core.value.NumberText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/**
 * Writes a scalar of one schema from its text, if that changes nothing. It belongs to one thread.
 */
public final class TextToDatum {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern NOT_FINITE = Pattern.compile("NaN|-?Infinity");

  private final Schema schema;
  private final Logical logical;
  private final WriterClock clock;
  private final NumberText number = new NumberText();
  private final IsoTimeParser time = new IsoTimeParser();

  public TextToDatum(Schema schema, Logical logical, WriterClock clock) {
    this.schema = schema;
    this.logical = logical;
    this.clock = clock;
  }

  /** After false, the output may end in part of a value. */
  public boolean write(String text, DatumOutput out) {
    if (!UTF_8.newEncoder().canEncode(text)) {
      return false;
    }
    byte[] bytes = text.getBytes(UTF_8);
    if (logical.isDecimal()) {
      return number.parse(bytes, 0, bytes.length) && writeDecimal(number.toBigDecimal(), out);
    }
    if (logical.isTimeOfDay()) {
      return writeTimeOfDay(text, out);
    }
    if (logical == Logical.DATE || logical.isInstant() || logical.isWallClock()) {
      return time.parse(bytes, 0, bytes.length) && writeTime(out);
    }
    if (logical == Logical.UUID && schema.getType() == Schema.Type.FIXED) {
      return UUID_TEXT.matcher(text).matches() && writeUuid(UUID.fromString(text), out);
    }
    switch (schema.getType()) {
      case STRING:
        return out.writeBytes(-1, bytes);
      case ENUM:
        return schema.hasEnumSymbol(text) && writeLong(schema.getEnumOrdinal(text), out);
      case BOOLEAN:
        out.writeBoolean(text.equalsIgnoreCase("true"));
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
      case INT:
      case LONG:
        return number.parse(bytes, 0, bytes.length) && writeWhole(number.toBigDecimal(), out);
      case FLOAT:
      case DOUBLE:
        return (NOT_FINITE.matcher(text).matches() || number.parse(bytes, 0, bytes.length))
            && writeFloating(text, out);
      default:
        return false;
    }
  }

  private static boolean writeLong(long value, DatumOutput out) {
    out.writeLong(value);
    return true;
  }

  private boolean writeWhole(BigDecimal value, DatumOutput out) {
    try {
      return writeLong(
          schema.getType() == Schema.Type.INT ? value.intValueExact() : value.longValueExact(),
          out);
    } catch (ArithmeticException e) {
      return false;
    }
  }

  private boolean writeFloating(String text, DatumOutput out) {
    boolean single = schema.getType() == Schema.Type.FLOAT;
    double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
    if (single) {
      out.writeFloat((float) value);
    } else {
      out.writeDouble(value);
    }
    return !Double.isInfinite(value) || text.endsWith("Infinity");
  }

  private boolean writeDecimal(BigDecimal value, DatumOutput out) {
    if (logical == Logical.DECIMAL) {
      return out.writeDecimal(
          value, Logical.precision(schema), Logical.scale(schema), DatumInput.fixedSize(schema));
    }
    DatumOutput inner = new DatumOutput();
    inner.writeBytes(-1, value.unscaledValue().toByteArray());
    inner.writeLong(value.scale());
    return value.precision() <= Logical.MAX_DECIMAL_DIGITS
        && Math.abs(value.scale()) <= Logical.MAX_DECIMAL_DIGITS
        && out.writeBytes(-1, inner.bytes().toByteArray());
  }

  private boolean writeTimeOfDay(String text, DatumOutput out) {
    try {
      LocalTime timeOfDay = LocalTime.parse(text);
      return out.writeTime(
          timeOfDay.toSecondOfDay(), timeOfDay.get(ChronoField.NANO_OF_SECOND), logical.unit());
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private boolean writeTime(DatumOutput out) {
    if (logical.isInstant()) {
      long instant = time.isInstant() ? time.second() : clock.zone().instant(time.second());
      return instant != Days.NONE
          && out.writeTime(clock.storedInstant(instant), time.nano(), logical.unit());
    }
    if (time.isInstant()) {
      return false;
    }
    if (logical.isWallClock()) {
      return out.writeTime(time.second(), time.nano(), logical.unit());
    }
    long day = clock.storedDay(Math.floorDiv(time.second(), Days.SECONDS));
    return time.second() % Days.SECONDS == 0
        && time.nano() == 0
        && day != Days.NONE
        && writeLong(day, out);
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
