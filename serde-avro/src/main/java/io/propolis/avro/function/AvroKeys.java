package io.propolis.avro.function;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.value.Navigator;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import io.propolis.core.type.ColumnType;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;

@Description(
    name = "avro_keys",
    value = "_FUNC_(value) - An array of every path that avro_get finds something at",
    extended =
        "Example:\n  > SELECT _FUNC_(avro_value) FROM t;\n  [\"$.id\",\"$.tags\",\"$.tags[0]\"]")
public final class AvroKeys extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(name(), arguments, 1, Signature.Argument.BINARY);
    SchemaCache<Navigator> navigators = new SchemaCache<>(Navigator::new);
    return new Compiled<>(
        ColumnType.array(STRING),
        call ->
            call.value(0, navigators).plan.paths(call.datum()).stream()
                .map(Text::new)
                .collect(toList()));
  }
}
