package io.propolis.json.function;

import io.propolis.core.hive.function.ByProperties;
import io.propolis.core.hive.function.Call;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.hive.function.TypedValue;
import io.propolis.core.table.Limits;
import io.propolis.json.decode.CellDecoder;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

@Description(
    name = "json_get",
    value = "_FUNC_(json, path[, properties]) - What JSON text holds at a path, as text",
    extended =
        "A path is made of .key, ['key'], [0], [*] and .* steps. An object or array is given as"
            + " JSON, and so is the array of what a path with a wildcard finds. It is NULL if"
            + " nothing is there. Text that is not JSON is an error, or NULL with"
            + " map('propolis.malformed', 'null').\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(payload, '$.items[0].name') FROM t;")
public final class JsonGet extends JsonFunction {
  /** Plans again when a row has another path than the one before. */
  private static final class ByPath {
    private final TypedValue target;
    private String path = "$";
    private CellReader reader;

    ByPath(TypedValue target) {
      this.target = target;
      this.reader = new CellReader(target, CellDecoder.COLUMN);
    }

    CellReader at(String wanted) {
      if (!wanted.equals(path)) {
        reader = new CellReader(target, CellDecoder.at(Signature.path(wanted)));
        path = wanted;
      }
      return reader;
    }
  }

  @Override
  protected Compiled<Call> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(),
        arguments,
        2,
        Signature.Argument.TEXT_OR_BINARY,
        Signature.Argument.TEXT,
        Signature.Argument.PROPERTIES);
    if (Signature.isConstant(arguments[1])) {
      CellDecoder.Planner decoder =
          CellDecoder.at(Signature.path(Signature.constant(arguments[1])));
      ByProperties<CellReader> readers =
          new ByProperties<>(
              arguments,
              2,
              properties -> new CellReader(TypedValue.under(properties, STRING, limits), decoder));
      return new Compiled<>(STRING, call -> readers.of(call).read(call.bytes(0)));
    }
    ByProperties<ByPath> readers =
        new ByProperties<>(
            arguments, 2, properties -> new ByPath(TypedValue.under(properties, STRING, limits)));
    return new Compiled<>(STRING, call -> readers.of(call).at(call.text(1)).read(call.bytes(0)));
  }
}
