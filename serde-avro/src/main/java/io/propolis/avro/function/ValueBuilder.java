package io.propolis.avro.function;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumOutput;
import io.propolis.core.table.Limits;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/** Builds Avro values: the schema as UTF-8, a zero byte, and the datum. */
final class ValueBuilder {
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
      out.bytes().reset();
      out.bytes().write(schemaText);
      out.bytes().write(0);
    }
    out.bytes().setLength(schemaText.length + 1);
    return out;
  }

  /** The array is exactly the value, because Hive's GenericUDFLength and others take all of it. */
  BytesWritable finish() {
    if (out.bytes().length() > limits.recordBytes()) {
      throw new DatumException(limits.tooLarge("the value"));
    }
    return new BytesWritable(out.bytes().toByteArray());
  }
}
