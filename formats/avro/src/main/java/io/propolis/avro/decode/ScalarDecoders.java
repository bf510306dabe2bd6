package io.propolis.avro.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumToJson;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.datum.LogicalValues;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.Days;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.type.Kind;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.MemoryBudget;
import java.math.BigDecimal;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * The decoders of scalars, for one file type and one column. Each is a class of its own, so the JIT
 * sees one kind of sink in each and inlines it.
 */
final class ScalarDecoders {

  private final ValueSink sink;
  private final InvalidValues invalid;
  private final Kind kind;
  private final WriterClock clock;

  ScalarDecoders(ValueSink sink, InvalidValues invalid, Kind kind, WriterClock clock) {
    this.sink = sink;
    this.invalid = invalid;
    this.kind = kind;
    this.clock = clock;
  }

  /** The logical type and its scale may be those of the table's schema for the value. */
  DatumDecoder of(Schema file, Logical logical, int scale) {
    switch (file.getType()) {
      case BOOLEAN:
        return (in, vector, row) -> {
          int start = in.position();
          if (!sink.putBoolean(vector, row, in.readBoolean())) {
            invalid.reject(in, start, vector, row);
          }
        };
      case FLOAT:
        return (in, vector, row) -> {
          int start = in.position();
          if (!sink.putFloat(vector, row, in.readFloat())) {
            invalid.reject(in, start, vector, row);
          }
        };
      case DOUBLE:
        return (in, vector, row) -> {
          int start = in.position();
          if (!sink.putDouble(vector, row, in.readDouble())) {
            invalid.reject(in, start, vector, row);
          }
        };
      // Tables made with Hive's own reader have the logical types that it ignores as numbers and
      // binary.
      case INT:
      case LONG:
        return logical == Logical.NONE || kind.isNumber()
            ? whole(file.getType() == Schema.Type.INT)
            : time(logical);
      case STRING:
        return string();
      default:
        return bytes(
            DatumInput.fixedSize(file), kind == Kind.BINARY ? Logical.NONE : logical, scale);
    }
  }

  /** Takes the text that the table has for each of the file's symbols. */
  DatumDecoder symbols(List<String> texts) {
    byte[][] symbols = texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    return (in, vector, row) -> {
      int start = in.position();
      byte[] symbol = symbols[in.readIndex(symbols.length)];
      if (!sink.putText(vector, row, symbol, 0, symbol.length)) {
        invalid.reject(in, start, vector, row);
      }
    };
  }

  DatumDecoder string() {
    return (in, vector, row) -> {
      int start = in.position();
      int text = in.take(in.readLong());
      int length = in.position() - text;
      boolean readable = kind == Kind.BINARY || Utf8.isValid(in.buffer(), text, length);
      if (!readable || !sink.putText(vector, row, in.buffer(), text, length)) {
        invalid.reject(in, start, vector, row);
      }
    };
  }

  /** Prints a record, array or map into a text column. */
  DatumDecoder json(Schema file, MemoryBudget memory) {
    DatumToJson printer = new DatumToJson(file, JsonFlavor.PLAIN, clock);
    return (in, vector, row) -> {
      int start = in.position();
      byte[] text = printer.print(in).toByteArray();
      memory.hold(text.length);
      if (!printer.wasExact() || !sink.putText(vector, row, text, 0, text.length)) {
        invalid.rejectTime(in, start, printer.doubtedCalendar(), vector, row);
      }
    };
  }

  private DatumDecoder whole(boolean isInt) {
    return (in, vector, row) -> {
      int start = in.position();
      if (!sink.putLong(vector, row, isInt ? in.readInt() : in.readLong())) {
        invalid.reject(in, start, vector, row);
      }
    };
  }

  private DatumDecoder time(Logical logical) {
    if (logical == Logical.DATE) {
      return (in, vector, row) -> {
        int start = in.position();
        long count = in.readLong();
        long day = clock.day(count);
        if (day == Days.NONE || count != (int) count || !sink.putDate(vector, row, day)) {
          invalid.rejectTime(in, start, clock.doubtsDay(count), vector, row);
        }
      };
    }
    EpochUnit unit = logical.unit();
    if (logical.isTimeOfDay()) {
      return (in, vector, row) -> {
        int start = in.position();
        String text = LogicalValues.timeOfDay(in.readLong(), unit);
        if (text == null || !sink.putText(vector, row, text)) {
          invalid.reject(in, start, vector, row);
        }
      };
    }
    if (logical.isWallClock()) {
      return (in, vector, row) -> {
        int start = in.position();
        long count = in.readLong();
        if (!sink.putWallClock(vector, row, unit.secondOf(count), unit.nanoOf(count))) {
          invalid.reject(in, start, vector, row);
        }
      };
    }
    return (in, vector, row) -> {
      int start = in.position();
      long count = in.readLong();
      long instant = clock.instant(unit.secondOf(count));
      if (instant == Days.NONE || !sink.putInstant(vector, row, instant, unit.nanoOf(count))) {
        invalid.rejectTime(in, start, clock.doubtsInstant(unit.secondOf(count)), vector, row);
      }
    };
  }

  private DatumDecoder bytes(int fixedSize, Logical logical, int scale) {
    if (logical == Logical.DECIMAL) {
      return (in, vector, row) -> {
        int start = in.position();
        int digits = in.takeBytes(fixedSize);
        if (!putDecimal(in.buffer(), digits, in.position(), scale, vector, row)) {
          invalid.reject(in, start, vector, row);
        }
      };
    }
    return (in, vector, row) -> {
      int start = in.position();
      int content = in.takeBytes(fixedSize);
      if (!putBytes(logical, in.buffer(), content, in.position(), vector, row)) {
        invalid.reject(in, start, vector, row);
      }
    };
  }

  private boolean putDecimal(
      byte[] bytes, int start, int end, int scale, ColumnVector vector, int row) {
    if (!LogicalValues.isCompactDecimal(end - start, scale)) {
      BigDecimal value = LogicalValues.decimal(bytes, start, end, scale);
      return value != null && sink.putDecimal(vector, row, value);
    }
    return sink.putDecimal(vector, row, LogicalValues.unscaled(bytes, start, end), scale);
  }

  private boolean putBytes(
      Logical logical, byte[] bytes, int start, int end, ColumnVector vector, int row) {
    if (logical == Logical.BIG_DECIMAL) {
      BigDecimal value = LogicalValues.bigDecimal(bytes, start, end);
      return value != null && sink.putDecimal(vector, row, value);
    }
    return logical == Logical.UUID
        ? sink.putText(vector, row, LogicalValues.uuid(bytes, start))
        : sink.putBytes(vector, row, bytes, start, end - start);
  }
}
