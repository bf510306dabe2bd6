package io.propolis.avro.function;

import io.propolis.avro.value.Projector;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

@Description(
    name = "avro_project",
    value = "_FUNC_(value, schema) - An Avro value under another schema",
    extended =
        "Fields are dropped, reordered, promoted or given their defaults by Avro's rules. It is an"
            + " error unless avro_schema_match is true.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(avro_value,"
            + " '{\"type\":\"record\",\"name\":\"doctors\",\"fields\":[{\"name\":\"number\",\"type\":\"long\"}]}')"
            + " FROM t;")
public final class AvroProject extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(), arguments, 2, Signature.Argument.BINARY, Signature.Argument.TEXT_OR_BINARY);
    SchemaCache<SchemaCache<Projector>> byReader = Projector.cache(limits);
    ValueBuilder values = new ValueBuilder(limits);
    return new Compiled<>(
        BINARY,
        call -> {
          SchemaCache.Entry<SchemaCache<Projector>> reader = call.schema(1, byReader);
          call.value(0, reader.plan).plan.project(call.datum(), values.start(reader.text));
          return values.finish();
        });
  }
}
