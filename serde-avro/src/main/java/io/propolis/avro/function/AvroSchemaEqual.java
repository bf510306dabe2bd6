package io.propolis.avro.function;

import io.propolis.avro.value.SchemaCache;
import io.propolis.avro.value.SchemaIdentity;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BooleanWritable;

@Description(
    name = "avro_schema_equal",
    value = "_FUNC_(a, b) - Whether two schemas have the same names, fields, order and types",
    extended =
        "Logical types count. Docs, defaults, aliases and spacing do not. An Avro value stands for"
            + " its schema.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('\"int\"', '{\"type\": \"int\"}');\n"
            + "  true")
public final class AvroSchemaEqual extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(), arguments, 2, Signature.Argument.TEXT_OR_BINARY, Signature.Argument.TEXT_OR_BINARY);
    SchemaCache<String> identities = new SchemaCache<>(SchemaIdentity::of);
    return new Compiled<>(
        BOOLEAN,
        call ->
            new BooleanWritable(
                call.schema(0, identities).plan.equals(call.schema(1, identities).plan)));
  }
}
