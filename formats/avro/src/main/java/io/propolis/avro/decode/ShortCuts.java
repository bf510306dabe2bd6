package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.Varints;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.text.Words;
import io.propolis.core.type.ColumnType;
import io.propolis.core.value.DateSink;
import io.propolis.core.value.DecimalSink;
import io.propolis.core.value.FloatingSink;
import io.propolis.core.value.IntegerSink;
import io.propolis.core.value.TextSink;
import io.propolis.core.value.ValueSink;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Decoders that read the usual values of one file type from a single word, into one kind of sink.
 * They leave all else to the plain decoder: nulls, long values, faults and damage.
 */
final class ShortCuts {
  private ShortCuts() {}

  /** Takes the schema of the value when it is not null. Gives the plain decoder for other pairs. */
  static ValueDecoder before(ValueDecoder plain, Schema file, ValueSink sink, WriterClock clock) {
    Schema.Type type = file.getType();
    Logical logical = Logical.of(file);
    if (type == Schema.Type.STRING && sink instanceof TextSink) {
      return new Strings(plain, (TextSink) sink);
    }
    if ((type == Schema.Type.INT || type == Schema.Type.LONG) && sink instanceof IntegerSink) {
      return new Numbers(plain, ((IntegerSink) sink)::putLong);
    }
    if (type == Schema.Type.BYTES
        && logical == Logical.DECIMAL
        && Logical.scale(file) <= ColumnType.MAX_COMPACT_PRECISION
        && sink instanceof DecimalSink) {
      return new Decimals(plain, (DecimalSink) sink, Logical.scale(file));
    }
    if (logical == Logical.DATE && sink instanceof DateSink) {
      DateSink dates = (DateSink) sink;
      return new Numbers(plain, (vector, row, day) -> dates.putDate(vector, row, clock.day(day)));
    }
    return type == Schema.Type.DOUBLE && sink instanceof FloatingSink
        ? new Doubles(plain, (FloatingSink) sink)
        : plain;
  }

  private static final class Strings extends ValueDecoder {
    private final TextSink sink;

    Strings(ValueDecoder plain, TextSink sink) {
      super(plain);
      this.sink = sink;
    }

    @Override
    public void decode(DatumInput in, ColumnVector vector, int row) {
      int at = usualStart(in);
      if (at != UNUSUAL && Varints.isSmall(in.buffer()[at])) {
        int length = in.buffer()[at] >> 1;
        if (length < in.limit() - at && sink.putBytes(vector, row, in.buffer(), at + 1, length)) {
          in.seek(at + 1 + length);
          return;
        }
      }
      super.decode(in, vector, row);
    }
  }

  private interface NumberSink {
    boolean put(ColumnVector vector, int row, long value);
  }

  /** Has only two kinds of sink, which is as many as the JIT inlines at one call. */
  private static final class Numbers extends ValueDecoder {
    private final NumberSink sink;

    Numbers(ValueDecoder plain, NumberSink sink) {
      super(plain);
      this.sink = sink;
    }

    @Override
    public void decode(DatumInput in, ColumnVector vector, int row) {
      int at = usualStart(in);
      if (at != UNUSUAL) {
        int word = (int) Words.get(in.buffer(), at);
        int size = Varints.size(word);
        if (size <= Integer.BYTES && sink.put(vector, row, Varints.value(word))) {
          in.seek(at + size);
          return;
        }
      }
      super.decode(in, vector, row);
    }
  }

  private static final class Decimals extends ValueDecoder {
    private final DecimalSink sink;
    private final int scale;

    Decimals(ValueDecoder plain, DecimalSink sink, int scale) {
      super(plain);
      this.sink = sink;
      this.scale = scale;
    }

    @Override
    public void decode(DatumInput in, ColumnVector vector, int row) {
      int at = usualStart(in);
      if (at != UNUSUAL) {
        long word = Words.get(in.buffer(), at);
        if (Varints.holdsBytes(word)
            && sink.putDecimal(vector, row, Varints.bigEndianAfterLength(word), scale)) {
          in.seek(at + 1 + ((byte) word >> 1));
          return;
        }
      }
      super.decode(in, vector, row);
    }
  }

  private static final class Doubles extends ValueDecoder {
    private final FloatingSink sink;

    Doubles(ValueDecoder plain, FloatingSink sink) {
      super(plain);
      this.sink = sink;
    }

    @Override
    public void decode(DatumInput in, ColumnVector vector, int row) {
      int at = usualStart(in);
      if (at != UNUSUAL
          && sink.putDouble(vector, row, Double.longBitsToDouble(Words.get(in.buffer(), at)))) {
        in.seek(at + Double.BYTES);
      } else {
        super.decode(in, vector, row);
      }
    }
  }
}
