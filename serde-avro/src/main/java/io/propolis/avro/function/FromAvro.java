package io.propolis.avro.function;

import io.propolis.avro.value.ConfluentMessage;
import io.propolis.avro.value.Framing;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.DataException;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
            + " framing; 'bare', 'single-object' or 'confluent' allows only that one. A constant"
            + " schema reads Confluent's messages only once its id is stated, as in"
            + " 'confluent:7'.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(avro_value, 'struct<number:int,first_name:string>').number FROM"
            + " t;")
public final class FromAvro extends AvroFunction {
  private static final Pattern WITH_ID = Pattern.compile("(?i)confluent:([0-9]{1,10})");
  private static final long NO_ID = -1;

  @Override
  protected Compiled<AvroCall> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException {
    Signature.check(
        name(),
        arguments,
        2,
        Signature.Argument.BINARY,
        Signature.Argument.CONSTANT_TEXT,
        Signature.Argument.TEXT_OR_BINARY,
        Signature.Argument.CONSTANT_TEXT);
    ColumnType type = TypeParser.parseWritten(Signature.constant(arguments[1]));
    SchemaCache<DatumReader> readers = new SchemaCache<>(DatumReader.planner(type, limits));
    return new Compiled<>(
        type,
        arguments.length == 2
            ? call -> call.value(0, readers).plan.read(call.datum())
            : ofMessages(arguments, readers));
  }

  private Body<AvroCall> ofMessages(ObjectInspector[] arguments, SchemaCache<DatumReader> readers)
      throws UDFArgumentException {
    Matcher withId = WITH_ID.matcher(arguments.length > 3 ? Signature.constant(arguments[3]) : "");
    long statedId = withId.matches() ? Long.parseLong(withId.group(1)) : NO_ID;
    Set<Framing> any = EnumSet.allOf(Framing.class);
    Set<Framing> framings =
        arguments.length == 3
            ? any
            : EnumSet.of(
                statedId != NO_ID
                    ? Framing.CONFLUENT
                    : Signature.choice(name(), arguments, 3, any));
    boolean needsId = statedId == NO_ID && Signature.isConstant(arguments[2]);
    SchemaCache<Framing.Finder> finders = new SchemaCache<>(Framing.Finder::new);
    return call -> {
      BinaryComparable message = call.bytes(0);
      if (statedId != NO_ID && idOf(message) != statedId) {
        throw new DataException(
            "the message has the schema id "
                + idOf(message)
                + ", and the schema given is that of "
                + statedId
                + ". from_confluent takes each message's own schema");
      }
      Framing framing =
          call.schema(2, finders)
              .plan
              .find(message.getBytes(), message.getLength(), framings, call.datum());
      if (needsId && framing == Framing.CONFLUENT) {
        throw new DataException(
            "the message has the schema id "
                + idOf(message)
                + ". If the schema given is that one, say so with 'confluent:"
                + idOf(message)
                + "' as a fourth argument. from_confluent takes each message's own schema");
      }
      return call.schema(2, readers).plan.read(call.datum());
    };
  }

  private static int idOf(BinaryComparable message) {
    return ConfluentMessage.schemaId(message.getBytes(), message.getLength());
  }
}
