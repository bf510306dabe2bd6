package io.propolis.avro.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.datum.JsonToDatum;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Utf8;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;

@Description(
    name = "avro_from_json",
    value = "_FUNC_(json, schema[, 'avro']) - JSON as an Avro value",
    extended =
        "The reverse of avro_to_json. A missing field takes its default. An unknown key, or a value"
            + " that does not fit, is an error.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('[1,2]', '{\"type\":\"array\",\"items\":\"int\"}');")
public final class AvroFromJson extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(),
        arguments,
        2,
        Signature.Argument.TEXT,
        Signature.Argument.TEXT_OR_BINARY,
        Signature.Argument.CONSTANT_TEXT);
    JsonFlavor flavor = flavor(arguments, 2);
    SchemaCache<JsonToDatum> converters =
        new SchemaCache<>(schema -> new JsonToDatum(flavor, WriterClock.ISO, limits, true));
    ValueBuilder values = new ValueBuilder(limits);
    return new Compiled<>(
        BINARY,
        call -> {
          SchemaCache.Entry<JsonToDatum> target = call.schema(1, converters);
          BinaryComparable json = call.bytes(0);
          if (!Utf8.isValid(json.getBytes(), 0, json.getLength())) {
            throw new DatumException("the text is not UTF-8");
          }
          target.plan.write(
              target.schema,
              new String(json.getBytes(), 0, json.getLength(), UTF_8),
              values.start(target.text));
          return values.finish();
        });
  }
}
