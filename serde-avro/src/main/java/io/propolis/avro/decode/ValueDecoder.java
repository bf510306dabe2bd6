package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.LogicalValues;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.batch.Vectors;
import io.propolis.core.time.Days;
import io.propolis.core.value.DateSink;
import io.propolis.core.value.DecimalSink;
import io.propolis.core.value.FloatingSink;
import io.propolis.core.value.IntegerSink;
import io.propolis.core.value.TextSink;
import io.propolis.core.value.ValueSink;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a value that may be optional. The commonest pairs of file type and column are read here,
 * where the JIT can inline them: a call to one of many decoders costs as much as such a value does.
 * All else, and any value that a short cut declines, goes to the general decoder.
 */
final class ValueDecoder implements DatumDecoder {
  static final int REQUIRED = -1;

  private final int nullBranch;
  private final DatumDecoder general;
  private final WriterClock clock;
  private final boolean narrow;
  private final int scale;
  private final @Nullable TextSink texts;
  private final @Nullable IntegerSink integers;
  private final @Nullable DecimalSink decimals;
  private final @Nullable DateSink dates;
  private final @Nullable FloatingSink doubles;

  /** The schema is that of the value when it is not null. With no sink, there is no short cut. */
  ValueDecoder(
      int nullBranch,
      Schema file,
      @Nullable ValueSink sink,
      WriterClock clock,
      DatumDecoder general) {
    Schema.Type type = file.getType();
    Logical logical = Logical.of(file);
    this.nullBranch = nullBranch;
    this.general = general;
    this.clock = clock;
    narrow = type == Schema.Type.INT;
    scale = Logical.scale(file);
    texts = sinkIf(type == Schema.Type.STRING, sink, TextSink.class);
    integers = sinkIf(narrow || type == Schema.Type.LONG, sink, IntegerSink.class);
    decimals =
        sinkIf(type == Schema.Type.BYTES && logical == Logical.DECIMAL, sink, DecimalSink.class);
    dates = sinkIf(logical == Logical.DATE, sink, DateSink.class);
    doubles = sinkIf(type == Schema.Type.DOUBLE, sink, FloatingSink.class);
  }

  private static <S extends ValueSink> @Nullable S sinkIf(
      boolean applies, @Nullable ValueSink sink, Class<S> kind) {
    return (applies && kind.isInstance(sink)) ? kind.cast(sink) : null;
  }

  @Override
  public void decode(DatumInput in, ColumnVector vector, int row) {
    if (nullBranch != REQUIRED && in.readIndex(2) == nullBranch) {
      Vectors.setNull(vector, row);
      return;
    }
    int start = in.position();
    if (!takeShortCut(in, vector, row)) {
      in.seek(start);
      general.decode(in, vector, row);
    }
  }

  private boolean takeShortCut(DatumInput in, ColumnVector vector, int row) {
    if (texts != null) {
      int start = in.take(in.readLong());
      return texts.putBytes(vector, row, in.buffer(), start, in.position() - start);
    }
    if (integers != null) {
      return integers.putLong(vector, row, narrow ? in.readInt() : in.readLong());
    }
    if (decimals != null) {
      int start = in.take(in.readLong());
      return LogicalValues.isCompactDecimal(in.position() - start, scale)
          && decimals.putDecimal(
              vector, row, LogicalValues.unscaled(in.buffer(), start, in.position()), scale);
    }
    if (dates != null) {
      long day = clock.day(in.readInt());
      return day != Days.NONE && dates.putDate(vector, row, day);
    }
    return doubles != null && doubles.putDouble(vector, row, in.readDouble());
  }
}
