package io.propolis.avro.function;

import io.propolis.avro.value.Projector;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BooleanWritable;

@Description(
    name = "avro_schema_match",
    value =
        "_FUNC_(writer, reader) - Whether the reader's schema can read every value of the writer's",
    extended =
        "It follows Avro's rules of resolution. An Avro value stands for its schema.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('\"int\"', '\"long\"');\n"
            + "  true")
public final class AvroSchemaMatch extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(), arguments, 2, Signature.Argument.TEXT_OR_BINARY, Signature.Argument.TEXT_OR_BINARY);
    SchemaCache<SchemaCache<Projector>> byReader = Projector.cache(limits);
    return new Compiled<>(
        BOOLEAN,
        call -> new BooleanWritable(call.schema(0, call.schema(1, byReader).plan).plan.matches()));
  }
}
