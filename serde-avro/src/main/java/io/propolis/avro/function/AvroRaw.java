package io.propolis.avro.function;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BytesWritable;

@Description(
    name = "avro_raw",
    value = "_FUNC_(value) - The datum of an Avro value, without its schema",
    extended = "Example:\n  > SELECT length(_FUNC_(avro_value)) FROM t;")
public final class AvroRaw extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(name(), arguments, 1, Signature.Argument.BINARY);
    SchemaCache<Schema> schemas = new SchemaCache<>(schema -> schema);
    return new Compiled<>(
        BINARY,
        call -> {
          call.value(0, schemas);
          DatumInput datum = call.datum();
          return new BytesWritable(
              Arrays.copyOfRange(datum.buffer(), datum.position(), datum.limit()));
        });
  }
}
