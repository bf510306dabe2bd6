package io.propolis.avro.function;

import io.propolis.avro.value.SchemaCache;
import io.propolis.avro.value.ValueChecker;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;

@Description(
    name = "avro_value",
    value = "_FUNC_(schema, datum) - Joins a schema and a bare datum into an Avro value",
    extended =
        "It is an error if the datum is not valid for the schema.\n"
            + "Example:\n"
            + "  > SELECT avro_to_json(_FUNC_('\"int\"', unhex('02')));\n"
            + "  1")
public final class AvroValue extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(), arguments, 2, Signature.Argument.TEXT_OR_BINARY, Signature.Argument.BINARY);
    SchemaCache<ValueChecker> checkers = new SchemaCache<>(ValueChecker::new);
    ValueBuilder values = new ValueBuilder(limits);
    return new Compiled<>(
        BINARY,
        call -> {
          SchemaCache.Entry<ValueChecker> schema = call.schema(0, checkers);
          BinaryComparable datum = call.bytes(1);
          call.datum().reset(datum.getBytes(), 0, datum.getLength());
          schema.plan.check(call.datum());
          values.start(schema.text).bytes().write(datum.getBytes(), 0, datum.getLength());
          return values.finish();
        });
  }
}
