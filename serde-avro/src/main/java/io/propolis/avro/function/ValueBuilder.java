package io.propolis.avro.function;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumOutput;
import io.propolis.core.table.Limits;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/** Builds Avro values: the schema as UTF-8, a zero byte, and the datum. */
final class ValueBuilder {
  private static final int MAX_KEPT_BYTES = 32 << 10;

  /** Earlier results by their length, which spare later ones the copying of the schema. */
  private final @Nullable BytesWritable[] kept = new BytesWritable[256];

  private final DatumOutput out = new DatumOutput();
  private final Limits limits;
  private byte @Nullable [] schema;

  ValueBuilder(Limits limits) {
    this.limits = limits;
  }

  /** Gives the place to write the datum to. */
  DatumOutput start(byte[] schemaText) {
    if (schema != schemaText) {
      schema = schemaText;
      Arrays.fill(kept, null);

      out.bytes().reset();
      out.bytes().write(schemaText);
      out.bytes().write(0);
    }
    out.bytes().setLength(schemaText.length + 1);
    return out;
  }

  /** The array is exactly the value, because Hive's GenericUDFLength and others take all of it. */
  BytesWritable finish() {
    int length = out.bytes().length();
    if (length > limits.recordBytes()) {
      throw new DatumException(limits.tooLarge("the value"));
    }
    BytesWritable value = kept[length % kept.length];
    if (value != null && value.getLength() == length) {
      int from = requireNonNull(schema).length;
      System.arraycopy(out.bytes().array(), from, value.getBytes(), from, length - from);
      return value;
    }
    value = new BytesWritable(out.bytes().toByteArray());
    kept[length % kept.length] = length <= MAX_KEPT_BYTES ? value : null;
    return value;
  }
}
