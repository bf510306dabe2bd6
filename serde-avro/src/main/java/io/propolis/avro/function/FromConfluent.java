package io.propolis.avro.function;

import io.propolis.avro.table.SchemaFolder;
import io.propolis.avro.value.ConfluentMessage;
import io.propolis.core.DataException;
import io.propolis.core.hive.function.SessionSettings;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;

@Description(
    name = "from_confluent",
    value =
        "_FUNC_(message, type, folder) - A Kafka message in Confluent's Avro framing, as a struct"
            + " or other SQL type",
    extended =
        "Each message is read by its own schema, which is <id>.avsc in the folder. Fields match by"
            + " name, and a value that does not fit its field is an error.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(value, 'struct<stock:int,price:int>', '/schemas').stock FROM t;")
public final class FromConfluent extends AvroFunction {
  private static final class Version {
    final Schema schema;
    final DatumReader reader;

    Version(Schema schema, DatumReader reader) {
      this.schema = schema;
      this.reader = reader;
    }
  }

  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(),
        arguments,
        3,
        Signature.Argument.BINARY,
        Signature.Argument.CONSTANT_TEXT,
        Signature.Argument.CONSTANT_TEXT);
    ColumnType type = TypeParser.parseWritten(Signature.constant(arguments[1]));
    Function<Schema, DatumReader> planner = DatumReader.planner(type, limits);
    SchemaFolder<Version> versions =
        new SchemaFolder<>(
            Signature.constant(arguments[2]),
            SessionSettings.hadoop(),
            schema -> new Version(schema, planner.apply(schema)));
    ConfluentMessage framing = new ConfluentMessage();
    return new Compiled<>(
        type,
        call -> {
          BinaryComparable message = call.bytes(0);
          int id = ConfluentMessage.schemaId(message.getBytes(), message.getLength());
          Version version = versions.of(id);
          try {
            framing.open(message.getBytes(), message.getLength(), version.schema, call.datum());
            return version.reader.read(call.datum());
          } catch (DataException e) {
            throw new DataException("a message with the schema id " + id + ": " + e.getMessage());
          }
        });
  }
}
