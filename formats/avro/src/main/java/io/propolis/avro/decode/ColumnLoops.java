package io.propolis.avro.decode;

import io.propolis.avro.datum.Located;
import io.propolis.avro.datum.Varints;
import io.propolis.avro.schema.Logical;
import io.propolis.core.text.TextLimit;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.Days;
import io.propolis.core.type.ColumnType;
import io.propolis.core.value.DateSink;
import io.propolis.core.value.DecimalSink;
import io.propolis.core.value.FloatingSink;
import io.propolis.core.value.IntegerSink;
import io.propolis.core.value.TextSink;
import io.propolis.core.value.ValueSink;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** The {@link ColumnLoop}s of the commonest pairs of file type and column. */
final class ColumnLoops {
  private ColumnLoops() {}

  /** Takes the schema of the value when it is not null. Gives null for other pairs. */
  static @Nullable ColumnLoop of(Schema file, ValueSink sink) {
    Schema.Type type = file.getType();
    Logical logical = Logical.of(file);
    if (type == Schema.Type.STRING && sink instanceof TextSink) {
      int maxLength = ((TextSink) sink).bytesKeptAsIs();
      return maxLength == 0 ? null : strings(maxLength, ((TextSink) sink).limit());
    }
    if ((type == Schema.Type.INT || type == Schema.Type.LONG) && sink instanceof IntegerSink) {
      long max =
          Math.min(
              ((IntegerSink) sink).max(),
              type == Schema.Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE);
      return numbers(-max - 1, max);
    }
    if (logical == Logical.DATE && sink instanceof DateSink) {
      // All writers and hosts count these days alike.
      return numbers(Days.GREGORIAN_START, Days.LAST);
    }
    if (type == Schema.Type.BYTES
        && logical == Logical.DECIMAL
        && Logical.scale(file) <= ColumnType.MAX_COMPACT_PRECISION
        && sink instanceof DecimalSink) {
      return decimals((DecimalSink) sink, Logical.scale(file));
    }
    return type == Schema.Type.DOUBLE
            && sink instanceof FloatingSink
            && ((FloatingSink) sink).isDouble()
        ? ColumnLoops::storeDoubles
        : null;
  }

  private static ColumnLoop strings(int maxLength, @Nullable TextLimit limit) {
    return (bytes, values, from, to, vector, first) -> {
      BytesColumnVector text = (BytesColumnVector) vector;
      byte[][] arrays = text.vector;
      int[] starts = text.start;
      int[] lengths = text.length;
      long[] words = values.words;
      int[] found = values.starts;
      for (int i = from; i < to; i++) {
        if (found[i] == Located.NULL) {
          continue;
        }
        int length = (byte) words[i] >> 1;
        int start = found[i] + 1;
        if (!Varints.isSmall((int) words[i])
            || length > maxLength
            || !Utf8.isValid(bytes, start, length)
            || (limit != null && !limit.allows(bytes, start, length))) {
          return i;
        }
        // Storing a reference costs the collector's barrier.
        if (arrays[first + i] != bytes) {
          arrays[first + i] = bytes;
        }
        starts[first + i] = start;
        lengths[first + i] = length;
      }
      return to;
    };
  }

  private static ColumnLoop numbers(long min, long max) {
    return (bytes, values, from, to, vector, first) -> {
      long[] numbers = ((LongColumnVector) vector).vector;
      long[] words = values.words;
      for (int i = from; i < to; i++) {
        long value = Varints.value(words[i]);
        if (Varints.size(words[i]) == Varints.TOO_LONG || value < min || value > max) {
          return i;
        }
        numbers[first + i] = value;
      }
      return to;
    };
  }

  private static ColumnLoop decimals(DecimalSink sink, int scale) {
    return (bytes, values, from, to, vector, first) -> {
      long[] words = values.words;
      for (int i = from; i < to; i++) {
        if (values.starts[i] == Located.NULL) {
          continue;
        }
        if (!Varints.holdsBytes(words[i])
            || !sink.putDecimal(vector, first + i, Varints.bigEndianAfterLength(words[i]), scale)) {
          return i;
        }
      }
      return to;
    };
  }

  private static int storeDoubles(
      byte[] bytes, Located values, int from, int to, ColumnVector vector, int first) {
    double[] numbers = ((DoubleColumnVector) vector).vector;
    for (int i = from; i < to; i++) {
      numbers[first + i] = Double.longBitsToDouble(values.words[i]);
    }
    return to;
  }
}
