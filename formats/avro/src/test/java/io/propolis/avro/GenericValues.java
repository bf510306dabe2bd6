package io.propolis.avro;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;

/** Turns what Avro's own reader gives into the plain values that our vectors should hold. */
final class GenericValues {
  private GenericValues() {}

  static List<Object> row(Object datum) {
    GenericRecord record = (GenericRecord) datum;
    return record.getSchema().getFields().stream()
        .map(field -> of(field.schema(), record.get(field.pos())))
        .toList();
  }

  private static Object of(Schema schema, Object datum) {
    if (datum == null) {
      return null;
    }
    String logical = Objects.requireNonNullElse(schema.getProp("logicalType"), "");
    return switch (schema.getType()) {
      case INT, LONG -> whole(logical, ((Number) datum).longValue());
      case FLOAT, DOUBLE -> ((Number) datum).doubleValue();
      case STRING, ENUM -> datum.toString();
      case BYTES ->
          bytes(
              schema,
              logical,
              ByteBuffer.allocate(((ByteBuffer) datum).remaining())
                  .put(((ByteBuffer) datum).duplicate())
                  .array());
      case FIXED -> bytes(schema, logical, ((GenericFixed) datum).bytes());
      case ARRAY ->
          ((List<?>) datum).stream().map(item -> of(schema.getElementType(), item)).toList();
      case MAP -> {
        Map<String, Object> map = new HashMap<>();
        ((Map<?, ?>) datum)
            .forEach((key, value) -> map.put(key.toString(), of(schema.getValueType(), value)));
        yield map;
      }
      case RECORD -> row(datum);
      case UNION -> {
        Schema branch = schema.getTypes().get(GenericData.get().resolveUnion(schema, datum));
        List<Schema> branches =
            schema.getTypes().stream().filter(type -> type.getType() != Schema.Type.NULL).toList();
        yield branches.size() == 1
            ? of(branch, datum)
            : Map.entry(branches.indexOf(branch), of(branch, datum));
      }
      default -> datum;
    };
  }

  private static Object whole(String logical, long value) {
    ChronoUnit unit =
        logical.endsWith("millis")
            ? ChronoUnit.MILLIS
            : logical.endsWith("micros") ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    if (logical.contains("timestamp")) {
      return LocalDate.EPOCH.atStartOfDay().plus(value, unit);
    }
    if (logical.startsWith("time-")) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(value, unit));
    }
    return logical.equals("date") ? LocalDate.ofEpochDay(value) : (Object) value;
  }

  private static Object bytes(Schema schema, String logical, byte[] bytes) {
    if (logical.equals("decimal")) {
      BigDecimal decimal =
          new BigDecimal(new BigInteger(bytes), (Integer) schema.getObjectProp("scale"));
      return (Integer) schema.getObjectProp("precision") > 38 ? decimal.toPlainString() : decimal;
    }
    String hex = HexFormat.of().formatHex(bytes);
    return logical.equals("uuid")
        ? hex.replaceAll("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-")
        : hex;
  }
}
