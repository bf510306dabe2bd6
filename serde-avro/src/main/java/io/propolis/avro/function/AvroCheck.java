package io.propolis.avro.function;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.value.SchemaCache;
import io.propolis.avro.value.ValueChecker;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;

@Description(
    name = "avro_check",
    value = "_FUNC_(value) - OK for a valid Avro value, and else the reason",
    extended = "Example:\n  > SELECT * FROM t WHERE _FUNC_(avro_value) <> 'OK';")
public final class AvroCheck extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(name(), arguments, 1, Signature.Argument.BINARY);
    SchemaCache<ValueChecker> checkers = new SchemaCache<>(ValueChecker::new);
    return new Compiled<>(
        STRING,
        call -> {
          try {
            call.value(0, checkers).plan.check(call.datum());
            return new Text("OK");
          } catch (DatumException e) {
            return new Text(e.problem());
          }
        });
  }
}
