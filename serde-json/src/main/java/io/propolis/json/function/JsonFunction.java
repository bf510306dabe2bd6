package io.propolis.json.function;

import io.propolis.core.hive.function.Call;
import io.propolis.core.hive.function.SqlFunction;
import io.propolis.core.table.Limits;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** A scalar function that reads or writes JSON text. */
abstract class JsonFunction extends SqlFunction<Call> {
  @Override
  protected final Call newCall(ObjectInspector[] arguments, Limits limits) {
    return new Call(arguments);
  }
}
