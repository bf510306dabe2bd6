package io.propolis.avro.function;

import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;

@Description(
    name = "avro_schema",
    value = "_FUNC_(value) - The schema of an Avro value, as it is stored",
    extended = "Example:\n  > SELECT DISTINCT _FUNC_(avro_value) FROM t;")
public final class AvroSchema extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(name(), arguments, 1, Signature.Argument.BINARY);
    SchemaCache<Schema> schemas = new SchemaCache<>(schema -> schema);
    return new Compiled<>(STRING, call -> new Text(call.value(0, schemas).text));
  }
}
