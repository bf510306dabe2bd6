package io.propolis.avro.function;

import io.propolis.avro.datum.JsonTree;
import io.propolis.avro.value.Navigator;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.path.PathStep;
import io.propolis.core.table.Limits;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;

@Description(
    name = "avro_get",
    value = "_FUNC_(value, path) - What an Avro value holds at a path, as text",
    extended =
        "A path is made of .key, ['key'], [0], [*] and .* steps. A record, array or map is given as"
            + " JSON, and so is the array of what a path with a wildcard finds. It is NULL if"
            + " nothing is there.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(avro_value, '$.items[0].name') FROM t;")
public final class AvroGet extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(name(), arguments, 2, Signature.Argument.BINARY, Signature.Argument.TEXT);
    List<PathStep> constant =
        Signature.isConstant(arguments[1])
            ? Signature.path(Signature.constant(arguments[1]))
            : null;
    SchemaCache<Navigator> navigators = new SchemaCache<>(Navigator::new);
    JsonTree strings = new JsonTree(limits);
    return new Compiled<>(
        STRING,
        call -> {
          List<PathStep> path = constant != null ? constant : call.path(1);
          List<String> found = call.value(0, navigators).plan.find(call.datum(), path);
          if (found.isEmpty()) {
            return null;
          }
          if (path.stream().anyMatch(PathStep::isWildcard)) {
            return new Text("[" + String.join(",", found) + "]");
          }
          String json = found.get(0);
          return json.equals("null")
              ? null
              : new Text(json.startsWith("\"") ? String.valueOf(strings.parse(json)) : json);
        });
  }
}
