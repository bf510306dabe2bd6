package io.propolis.avro.function;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.function.Call;
import io.propolis.core.table.Limits;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;

/** Arguments among which are Avro values and schemas. */
final class AvroCall extends Call {
  private final DatumInput datum;

  AvroCall(ObjectInspector[] inspectors, Limits limits) {
    super(inspectors);
    this.datum = new DatumInput(limits);
  }

  /** Looks up the schema of an Avro value, and leaves {@link #datum} at its datum. */
  <T> SchemaCache.Entry<T> value(int index, SchemaCache<T> cache) {
    BinaryComparable value = bytes(index);
    return cache.ofValue(value.getBytes(), value.getLength(), datum);
  }

  /** Looks up a schema that is given as text, or as the start of an Avro value. */
  <T> SchemaCache.Entry<T> schema(int index, SchemaCache<T> cache) {
    BinaryComparable text = bytes(index);
    return cache.ofText(
        text.getBytes(),
        text instanceof BytesWritable
            ? SchemaCache.schemaLength(text.getBytes(), text.getLength())
            : text.getLength());
  }

  DatumInput datum() {
    return datum;
  }
}
