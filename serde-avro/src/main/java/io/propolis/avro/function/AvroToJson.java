package io.propolis.avro.function;

import io.propolis.avro.datum.DatumToJson;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import io.propolis.core.text.ByteSink;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;

@Description(
    name = "avro_to_json",
    value = "_FUNC_(value[, 'avro']) - An Avro value as JSON",
    extended =
        "Unions are unwrapped, logical types readable, and bytes in base64. With 'avro', it is the"
            + " specification's JSON encoding.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(avro_value) FROM t;\n"
            + "  {\"number\":6,\"first_name\":\"Colin\"}")
public final class AvroToJson extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(), arguments, 1, Signature.Argument.BINARY, Signature.Argument.CONSTANT_TEXT);
    JsonFlavor flavor = flavor(arguments, 1);
    SchemaCache<DatumToJson> printers =
        new SchemaCache<>(schema -> new DatumToJson(schema, flavor, WriterClock.ISO));
    Text result = new Text();
    return new Compiled<>(
        STRING,
        call -> {
          ByteSink json = call.value(0, printers).plan.printExactly(call.datum());
          call.datum().requireEnd();
          result.set(json.array(), 0, json.length());
          return result;
        });
  }
}
