package io.propolis.avro.function;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.table.Limits;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;

/** The arguments of one call of a function, none of them NULL. */
final class Call {
  private final ObjectInspector[] inspectors;
  private final Object[] values;
  private final DatumInput datum;

  Call(ObjectInspector[] inspectors, Limits limits) {
    this.inspectors = inspectors;
    this.values = new Object[inspectors.length];
    this.datum = new DatumInput(limits);
  }

  void set(int index, Object value) {
    values[index] = value;
  }

  Object object(int index) {
    return values[index];
  }

  String text(int index) {
    return PrimitiveObjectInspectorUtils.getString(
        values[index], (PrimitiveObjectInspector) inspectors[index]);
  }

  /** The bytes of a binary, or the UTF-8 of text. */
  BinaryComparable bytes(int index) {
    Object writable =
        ((PrimitiveObjectInspector) inspectors[index]).getPrimitiveWritableObject(values[index]);
    return writable instanceof BinaryComparable
        ? (BinaryComparable) writable
        : new Text(text(index));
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
