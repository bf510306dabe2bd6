package io.propolis.avro.datum;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.time.TimeText;
import io.propolis.core.write.JsonText;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Base64;
import java.util.IdentityHashMap;
import java.util.function.LongFunction;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Prints the values of one schema as JSON, straight from their bytes. It belongs to one thread. */
public final class DatumToJson {
  private interface Printer {
    void print(DatumInput in, JsonText json);
  }

  private final JsonFlavor flavor;
  private final WriterClock clock;
  private final IdentityHashMap<Schema, Printer> records = new IdentityHashMap<>();
  private final Printer root;
  private final JsonText text = new JsonText(false);
  private boolean exact;
  private boolean doubted;

  public DatumToJson(Schema schema, JsonFlavor flavor, WriterClock clock) {
    this.flavor = flavor;
    this.clock = clock;
    this.root = plan(schema);
  }

  /** Takes one value. Its text is valid until the next call. */
  public ByteSink print(DatumInput in) {
    text.start();
    exact = true;
    doubted = false;
    root.print(in, text);
    return text.finish();
  }

  /** As {@link #print}, but what {@link #wasExact} would report is an error. */
  public ByteSink printExactly(DatumInput in) {
    ByteSink printed = print(in);
    if (!exact) {
      throw new DatumException(
          "the value holds a string that is not UTF-8, or something that its logical type does not"
              + " allow");
    }
    return printed;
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
        return (in, json) -> json.nullValue();
      case BOOLEAN:
        return (in, json) -> json.bool(in.readBoolean());
      case INT:
        return logical == Logical.NONE ? (in, json) -> json.number(in.readInt(), 0) : time(logical);
      case LONG:
        return logical == Logical.NONE
            ? (in, json) -> json.number(in.readLong(), 0)
            : time(logical);
      case FLOAT:
        return (in, json) -> json.number(in.readFloat());
      case DOUBLE:
        return (in, json) -> json.number(in.readDouble());
      case STRING:
        return this::printString;
      case BYTES:
      case FIXED:
        return bytes(schema, logical);
      case ENUM:
        byte[][] symbols =
            schema.getEnumSymbols().stream().map(Utf8::encode).toArray(byte[][]::new);
        return (in, json) -> {
          byte[] symbol = symbols[in.readIndex(symbols.length)];
          json.string(symbol, 0, symbol.length);
        };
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

  private void printString(DatumInput in, JsonText json) {
    int start = in.take(in.readLong());
    int length = in.position() - start;
    if (!json.string(in.buffer(), start, length)) {
      exact = false;
      json.string(new String(in.buffer(), start, length, UTF_8));
    }
  }

  private void printDate(DatumInput in, JsonText json) {
    long count = in.readLong();
    long day = count == (int) count ? clock.day(count) : Days.NONE;
    if (day == Days.NONE) {
      doubted |= clock.doubtsDay(count);
      exact = false;
      json.number(count, 0);
    } else {
      json.date(day);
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
        json.number(count, 0);
      } else {
        json.string(time);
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
        json.number(LogicalValues.unscaled(bytes, start, in.position()), scale);
        return;
      }
      BigDecimal decimal =
          logical == Logical.DECIMAL
              ? LogicalValues.decimal(bytes, start, in.position(), scale)
              : logical == Logical.BIG_DECIMAL
                  ? LogicalValues.bigDecimal(bytes, start, in.position())
                  : null;
      if (decimal != null) {
        json.number(decimal.toPlainString());
      } else if (logical == Logical.UUID) {
        json.string(LogicalValues.uuid(bytes, start));
      } else if (flavor == JsonFlavor.PLAIN) {
        exact &= !logical.isDecimal();
        byte[] base64 = Base64.getEncoder().encode(Arrays.copyOfRange(bytes, start, in.position()));
        json.string(base64, 0, base64.length);
      } else {
        json.string(new String(bytes, start, in.position() - start, ISO_8859_1));
      }
    };
  }

  private Printer items(Schema itemSchema, boolean keyed) {
    Printer item = plan(itemSchema);
    boolean zeroWidth = !keyed && Schemas.isZeroWidth(itemSchema);
    return (in, json) -> {
      in.enter();
      json.open(keyed ? '{' : '[');
      for (int count = in.readItemCount(zeroWidth);
          count > 0;
          count = in.readItemCount(zeroWidth)) {
        for (int i = 0; i < count; i++) {
          if (keyed) {
            printString(in, json);
            json.makeKey();
          }
          item.print(in, json);
          checkSize(in);
        }
      }
      json.close(keyed ? '}' : ']');
      in.leave();
    };
  }

  private Printer record(Schema schema) {
    Printer known = records.get(schema);
    if (known != null) {
      return known;
    }
    byte[][] names =
        schema.getFields().stream()
            .map(field -> JsonText.spellKey(field.name(), false))
            .toArray(byte[][]::new);
    Printer[] fields = new Printer[names.length];
    Printer printer =
        (in, json) -> {
          in.enter();
          json.open('{');
          for (int i = 0; i < fields.length; i++) {
            json.key(names[i]);
            fields[i].print(in, json);
          }
          json.close('}');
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
                json.open('{');
                json.string(branch.getFullName());
                json.makeKey();
                value.print(in, json);
                json.close('}');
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
