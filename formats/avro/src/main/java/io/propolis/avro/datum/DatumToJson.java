package io.propolis.avro.datum;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.time.TimeText;
import io.propolis.core.write.JsonDigits;
import io.propolis.core.write.JsonOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.function.LongFunction;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Prints the values of one schema as JSON, straight from their bytes. It belongs to one thread. */
public final class DatumToJson {
  private interface Printer {
    void print(DatumInput in, JsonGenerator json) throws IOException;
  }

  private final JsonFlavor flavor;
  private final WriterClock clock;
  private final IdentityHashMap<Schema, Printer> records = new IdentityHashMap<>();
  private final Printer root;
  private final ByteSink text = new ByteSink();
  private final JsonDigits digits = new JsonDigits();
  private JsonGenerator generator = JsonOutput.to(text);
  private boolean exact;
  private boolean doubted;

  public DatumToJson(Schema schema, JsonFlavor flavor, WriterClock clock) {
    this.flavor = flavor;
    this.clock = clock;
    this.root = plan(schema);
  }

  /** Takes one value. Its text is valid until the next call. */
  public ByteSink print(DatumInput in) {
    if (!generator.getOutputContext().inRoot()) {
      // The last value failed half way.
      generator = JsonOutput.to(text);
    }
    text.reset();
    exact = true;
    doubted = false;
    try {
      root.print(in, generator);
      generator.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text;
  }

  /** As {@link #print}, but what {@link #wasExact} would report is an error. */
  public ByteSink printExactly(DatumInput in) {
    print(in);
    if (!exact) {
      throw new DatumException(
          "the value holds a string that is not UTF-8, or something that its logical type does not"
              + " allow");
    }
    return text;
  }

  /**
   * False if the last value held a string that is not UTF-8, or something that its logical type
   * forbids.
   */
  public boolean wasExact() {
    return exact;
  }

  /** Whether the last value held a day that needs a calendar to be named. */
  public boolean doubtedCalendar() {
    return doubted;
  }

  private Printer plan(Schema schema) {
    Logical logical = flavor == JsonFlavor.PLAIN ? Logical.of(schema) : Logical.NONE;
    switch (schema.getType()) {
      case NULL:
        return (in, json) -> json.writeNull();
      case BOOLEAN:
        return (in, json) -> json.writeBoolean(in.readBoolean());
      case INT:
        return logical == Logical.NONE
            ? (in, json) -> json.writeNumber(in.readInt())
            : time(logical);
      case LONG:
        return logical == Logical.NONE
            ? (in, json) -> json.writeNumber(in.readLong())
            : time(logical);
      case FLOAT:
        return (in, json) -> json.writeNumber(in.readFloat());
      case DOUBLE:
        return (in, json) -> json.writeNumber(in.readDouble());
      case STRING:
        return this::printString;
      case BYTES:
      case FIXED:
        return bytes(schema, logical);
      case ENUM:
        SerializedString[] symbols =
            schema.getEnumSymbols().stream()
                .map(SerializedString::new)
                .toArray(SerializedString[]::new);
        return (in, json) -> json.writeString(symbols[in.readIndex(symbols.length)]);
      case ARRAY:
        return items(schema.getElementType(), false);
      case MAP:
        return items(schema.getValueType(), true);
      case RECORD:
        return record(schema);
      default:
        return union(schema);
    }
  }

  private void printString(DatumInput in, JsonGenerator json) throws IOException {
    int start = in.take(in.readLong());
    int length = in.position() - start;
    if (Utf8.isValid(in.buffer(), start, length)) {
      json.writeUTF8String(in.buffer(), start, length);
    } else {
      exact = false;
      json.writeString(new String(in.buffer(), start, length, UTF_8));
    }
  }

  private void printDate(DatumInput in, JsonGenerator json) throws IOException {
    long count = in.readLong();
    long day = count == (int) count ? clock.day(count) : Days.NONE;
    if (day == Days.NONE) {
      doubted |= clock.doubtsDay(count);
      exact = false;
      json.writeNumber(count);
    } else {
      digits.writeDate(json, day);
    }
  }

  private Printer time(Logical logical) {
    if (logical == Logical.DATE) {
      return this::printDate;
    }
    LongFunction<@Nullable String> format = timeFormat(logical);
    return (in, json) -> {
      long count = in.readLong();
      String time = format.apply(count);
      exact &= time != null;
      if (time == null) {
        json.writeNumber(count);
      } else {
        json.writeString(time);
      }
    };
  }

  private LongFunction<@Nullable String> timeFormat(Logical logical) {

    EpochUnit unit = logical.unit();
    if (logical.isTimeOfDay()) {
      return count -> LogicalValues.timeOfDay(count, unit);
    }
    if (logical.isWallClock()) {
      return count -> TimeText.wallClock(unit.secondOf(count), unit.nanoOf(count), 'T');
    }
    return count -> {
      long instant = clock.instant(unit.secondOf(count));
      doubted |= instant == Days.NONE && clock.doubtsInstant(unit.secondOf(count));
      return instant == Days.NONE ? null : TimeText.instant(instant, unit.nanoOf(count));
    };
  }

  private Printer bytes(Schema schema, Logical logical) {
    int fixedSize = DatumInput.fixedSize(schema);
    int scale = Logical.scale(schema);
    return (in, json) -> {
      int start = in.takeBytes(fixedSize);
      byte[] bytes = in.buffer();
      if (logical == Logical.DECIMAL
          && LogicalValues.isCompactDecimal(in.position() - start, scale)) {
        digits.writeDecimal(json, LogicalValues.unscaled(bytes, start, in.position()), scale);
        return;
      }
      BigDecimal decimal =
          logical == Logical.DECIMAL
              ? LogicalValues.decimal(bytes, start, in.position(), scale)
              : logical == Logical.BIG_DECIMAL
                  ? LogicalValues.bigDecimal(bytes, start, in.position())
                  : null;
      if (decimal != null) {
        json.writeNumber(decimal.toPlainString());
      } else if (logical == Logical.UUID) {
        json.writeString(LogicalValues.uuid(bytes, start));
      } else if (flavor == JsonFlavor.PLAIN) {
        exact &= !logical.isDecimal();
        json.writeBinary(bytes, start, in.position() - start);
      } else {
        json.writeString(new String(bytes, start, in.position() - start, ISO_8859_1));
      }
    };
  }

  private Printer items(Schema itemSchema, boolean keyed) {
    Printer item = plan(itemSchema);
    boolean zeroWidth = !keyed && Schemas.isZeroWidth(itemSchema);
    return (in, json) -> {
      in.enter();
      if (keyed) {
        json.writeStartObject();
      } else {
        json.writeStartArray();
      }
      for (int count = in.readItemCount(zeroWidth);
          count > 0;
          count = in.readItemCount(zeroWidth)) {
        for (int i = 0; i < count; i++) {
          if (keyed) {
            printKey(in, json);
          }
          item.print(in, json);
          checkSize(in);
        }
      }
      if (keyed) {
        json.writeEndObject();
      } else {
        json.writeEndArray();
      }
      in.leave();
    };
  }

  private void printKey(DatumInput in, JsonGenerator json) throws IOException {
    int start = in.take(in.readLong());
    exact &= Utf8.isValid(in.buffer(), start, in.position() - start);
    json.writeFieldName(new String(in.buffer(), start, in.position() - start, UTF_8));
  }

  private Printer record(Schema schema) {
    Printer known = records.get(schema);
    if (known != null) {
      return known;
    }
    SerializedString[] names =
        schema.getFields().stream()
            .map(field -> new SerializedString(field.name()))
            .toArray(SerializedString[]::new);
    Printer[] fields = new Printer[names.length];
    Printer printer =
        (in, json) -> {
          in.enter();
          json.writeStartObject();
          for (int i = 0; i < fields.length; i++) {
            json.writeFieldName(names[i]);
            fields[i].print(in, json);
          }
          json.writeEndObject();
          in.leave();
          checkSize(in);
        };
    records.put(schema, printer);
    for (int i = 0; i < fields.length; i++) {
      fields[i] = plan(schema.getFields().get(i).schema());
    }
    return printer;
  }

  private Printer union(Schema schema) {
    Printer[] branches = new Printer[schema.getTypes().size()];
    for (int i = 0; i < branches.length; i++) {
      Schema branch = schema.getTypes().get(i);
      Printer value = plan(branch);
      branches[i] =
          flavor != JsonFlavor.AVRO || branch.getType() == Schema.Type.NULL
              ? value
              : (in, json) -> {
                json.writeStartObject();
                json.writeFieldName(branch.getFullName());
                value.print(in, json);
                json.writeEndObject();
              };
    }
    return (in, json) -> branches[in.readIndex(branches.length)].print(in, json);
  }

  /** Names and symbols come from the schema, so a few bytes can print as very many. */
  private void checkSize(DatumInput in) {
    if (text.length() > in.limits().recordBytes()) {
      throw new DatumException(in.limits().tooLarge("the value as JSON"));
    }
  }
}
