package io.propolis.json.function;

import io.propolis.core.hive.function.ByProperties;
import io.propolis.core.hive.function.Call;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.hive.function.TypedValue;
import io.propolis.core.table.Limits;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.type.TypeParser;
import io.propolis.json.decode.CellDecoder;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

@Description(
    name = "from_json",
    value = "_FUNC_(json, type[, properties]) - JSON text as a struct or other SQL type",
    extended =
        "It reads as a table does. Text that is not JSON, or a value that does not fit, is an error"
            + " unless the map of table properties says otherwise.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(payload, 'struct<id:int>', map('propolis.invalid', 'null')).id"
            + " FROM t;")
public final class FromJson extends JsonFunction {
  @Override
  protected Compiled<Call> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(),
        arguments,
        2,
        Signature.Argument.TEXT_OR_BINARY,
        Signature.Argument.CONSTANT_TEXT,
        Signature.Argument.PROPERTIES);
    ColumnType type = TypeParser.parseWritten(Signature.constant(arguments[1]));
    CellDecoder.Planner decoder = type.kind() == Kind.STRUCT ? CellDecoder.ROW : CellDecoder.COLUMN;
    ByProperties<CellReader> readers =
        new ByProperties<>(
            arguments,
            2,
            properties -> new CellReader(TypedValue.under(properties, type, limits), decoder));
    return new Compiled<>(type, call -> readers.of(call).read(call.bytes(0)));
  }
}
