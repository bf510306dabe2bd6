package io.propolis.avro.function;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.decode.DatumCursor;
import io.propolis.avro.value.Framing;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.DataException;
import io.propolis.core.hive.WritableReader;
import io.propolis.core.hive.WritableReaders;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.hive.function.TypedValue;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Fault;
import io.propolis.core.scan.Rejection;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Limits;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Projection;
import io.propolis.core.type.TypeParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;

@Description(
    name = "from_avro",
    value =
        "_FUNC_(value, type[, schema[, framing]]) - An Avro value as a struct or other SQL type",
    extended =
        "Fields match by name, and a value that does not fit its field is an error. With the"
            + " writer's schema, it reads a bare datum or one in single-object or Confluent"
            + " framing; 'bare', 'single-object' or 'confluent' allows only that one.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(avro_value, 'struct<number:int,first_name:string>').number FROM"
            + " t;")
public final class FromAvro extends AvroFunction {
  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(),
        arguments,
        2,
        Signature.Argument.BINARY,
        Signature.Argument.CONSTANT_TEXT,
        Signature.Argument.SCHEMA,
        Signature.Argument.CONSTANT_TEXT);
    ColumnType type = TypeParser.parseWritten(Signature.constant(arguments[1]));
    Set<Framing> any = EnumSet.allOf(Framing.class);
    Set<Framing> framings =
        arguments.length > 3 ? EnumSet.of(Signature.choice(name(), arguments, 3, any)) : any;
    TypedValue target = new TypedValue(type, limits);
    ScanRequest request =
        ScanRequest.of(Projection.all(target.table.row())).onFailure(ScanRequest.OnFailure.REPORT);
    DatumInput datum = new DatumInput(limits);
    SchemaCache<Scan> scans =
        new SchemaCache<>(
            schema -> request.inMemory(target.table, new DatumCursor(target.table, schema, datum)));
    Batch batch = new Batch(target.vectors, 1);
    SchemaCache<Framing.Finder> finders = new SchemaCache<>(Framing.Finder::new);
    WritableReader result = WritableReaders.of(type, true);
    return new Compiled<>(
        type,
        call -> {
          Scan scan = (arguments.length == 2 ? call.value(0, scans) : call.schema(2, scans)).plan;
          if (arguments.length > 2) {
            BinaryComparable message = call.bytes(0);
            call.schema(2, finders)
                .plan
                .find(message.getBytes(), message.getLength(), framings, call.datum());
          }
          datum.reset(call.datum().buffer(), call.datum().position(), call.datum().limit());
          read(scan, batch);
          return result.readNullable(batch.columns()[0], 0);
        });
  }

  private static void read(Scan scan, Batch batch) {
    try {
      scan.next(batch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Rejection rejection = batch.rejection(0);
    if (rejection != null) {
      Fault fault = rejection.fault();
      throw new DataException(
          fault.reason()
              + (fault.needsUnit()
                  ? ". Read it as a number, or give its schema a logical type"
                  : ""));
    }
  }
}
