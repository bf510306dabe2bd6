package io.propolis.avro.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.avro.encode.DatumEncoder;
import io.propolis.avro.encode.EncoderPlanner;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.SchemaGenerator;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.hive.VectorAssigner;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.hive.function.TypedValue;
import io.propolis.core.table.Limits;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

@Description(
    name = "to_avro",
    value = "_FUNC_(struct[, schema]) - A struct or other SQL value as an Avro value",
    extended =
        "Without a schema, every field is optional and timestamps are microseconds in UTC. A value"
            + " that the schema cannot hold is an error.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(named_struct('id', id, 'tags', tags)) FROM t;")
public final class ToAvro extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(), arguments, 1, Signature.Argument.ANY, Signature.Argument.TEXT_OR_BINARY);
    TypedValue source = TypedValue.inColumn(HiveTypes.of(arguments[0]), limits);
    VectorAssigner assigner = new VectorAssigner(source.column, arguments[0], source.table);
    SchemaCache<DatumEncoder> encoders =
        new SchemaCache<>(
            schema ->
                new EncoderPlanner(source.table, WriterClock.ISO).plan(source.column, schema));
    byte[] text =
        arguments.length > 1
            ? null
            : new SchemaGenerator(source.table, Logical.TIMESTAMP_MICROS)
                .of(source.column)
                .toString()
                .getBytes(UTF_8);
    SchemaCache.Entry<DatumEncoder> generated =
        text == null ? null : encoders.ofText(text, text.length);
    ValueBuilder values = new ValueBuilder(limits);
    return new Compiled<>(
        BINARY,
        call -> {
          SchemaCache.Entry<DatumEncoder> schema =
              generated != null ? generated : call.schema(1, encoders);
          ColumnVector vector = source.cleared();
          assigner.assign(call.object(0), vector, 0);
          schema.plan.encode(vector, 0, values.start(schema.text));
          return values.finish();
        });
  }
}
