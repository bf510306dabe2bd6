package io.propolis.json.function;

import io.propolis.core.hive.HiveTypes;
import io.propolis.core.hive.VectorAssigner;
import io.propolis.core.hive.function.ByProperties;
import io.propolis.core.hive.function.Call;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.hive.function.TypedValue;
import io.propolis.core.table.Limits;
import io.propolis.core.text.ByteSink;
import io.propolis.core.type.ColumnType;
import io.propolis.core.write.RowEncoder;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;

@Description(
    name = "to_json",
    value = "_FUNC_(value[, properties]) - A struct or other SQL value as JSON text",
    extended =
        "It writes as a table does, so a NULL field is left out unless the properties have"
            + " 'explicit.null'.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(named_struct('id', id, 'tags', tags)) FROM t;")
public final class ToJson extends JsonFunction {
  private static final class Writer {
    private final TypedValue source;
    private final VectorAssigner assigner;
    private final RowEncoder encoder;
    private final Text text = new Text();

    Writer(TypedValue source, ObjectInspector inspector) {
      this.source = source;
      assigner = new VectorAssigner(source.column, inspector, source.table);
      encoder = new JsonTable(source.table).newEncoder(source.column);
    }

    Text write(Object value) {
      assigner.assign(value, source.cleared(), 0);
      try {
        ByteSink json = encoder.encode(source.vectors, 0);
        text.set(json.array(), 0, json.length());
        return text;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  protected Compiled<Call> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(name(), arguments, 1, Signature.Argument.ANY, Signature.Argument.PROPERTIES);
    ColumnType type = HiveTypes.of(arguments[0]);
    ByProperties<Writer> writers =
        new ByProperties<>(
            arguments,
            1,
            properties -> new Writer(TypedValue.under(properties, type, limits), arguments[0]));
    return new Compiled<>(STRING, call -> writers.of(call).write(call.object(0)));
  }
}
