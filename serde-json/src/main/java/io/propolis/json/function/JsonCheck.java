package io.propolis.json.function;

import io.propolis.core.DataException;
import io.propolis.core.hive.function.Call;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.hive.function.TypedValue;
import io.propolis.core.table.Limits;
import io.propolis.json.decode.CellDecoder;
import io.propolis.json.frame.CellCursor;
import io.propolis.json.option.JsonOptions;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;

@Description(
    name = "json_check",
    value = "_FUNC_(json) - OK for one JSON value in UTF-8, and else the place and the reason",
    extended = "Example:\n  > SELECT * FROM t WHERE _FUNC_(payload) <> 'OK';")
public final class JsonCheck extends JsonFunction {
  @Override
  protected Compiled<Call> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(name(), arguments, 1, Signature.Argument.TEXT_OR_BINARY);
    CellCursor cursor =
        new CellCursor(
            new JsonOptions(TypedValue.inColumn(STRING, limits).table), CellDecoder.COLUMN);
    Text ok = new Text("OK");
    return new Compiled<>(
        STRING,
        call -> {
          BinaryComparable cell = call.bytes(0);
          try {
            cursor.setCell(cell.getBytes(), cell.getLength());
          } catch (DataException e) {
            return new Text(e.getMessage());
          }
          String problem = cursor.problem();
          return problem == null ? ok : new Text(problem);
        });
  }
}
