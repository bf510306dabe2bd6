package io.propolis.avro.function;

import io.propolis.avro.datum.JsonFlavor;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.hive.function.SqlFunction;
import io.propolis.core.table.Limits;
import java.util.EnumSet;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** A scalar function over Avro values. */
abstract class AvroFunction extends SqlFunction<AvroCall> {
  @Override
  protected final AvroCall newCall(ObjectInspector[] arguments, Limits limits) {
    return new AvroCall(arguments, limits);
  }

  final JsonFlavor flavor(ObjectInspector[] arguments, int index) throws UDFArgumentException {
    return index < arguments.length
        ? Signature.choice(name(), arguments, index, EnumSet.of(JsonFlavor.PLAIN, JsonFlavor.AVRO))
        : JsonFlavor.PLAIN;
  }
}
