package io.propolis.benchmarks.data;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Writes data sets with Jackson and Avro's own library, and keeps them for the next run. */
public final class DataFiles {
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");

  private final Path folder;
  private final Random keyOrder = new Random(2);

  public DataFiles(Path folder) {
    this.folder = folder;
  }

  /** The only file in its folder. The format is {@code json} or {@code avro}. */
  public Path get(DataSet data, int rows, String format) throws IOException {
    return get(data, rows, format, false);
  }

  /** JSON is compressed with gzip, and Avro with snappy. */
  public Path get(DataSet data, int rows, String format, boolean compressed) throws IOException {
    boolean json = format.equals("json");
    String name = data + "-" + rows + "-" + format + (compressed ? "-compressed" : "");
    Path file =
        folder
            .resolve(name.toLowerCase(Locale.ROOT))
            .resolve("data." + format + (compressed && json ? ".gz" : ""));
    if (!Files.exists(file)) {
      Path partial = Files.createDirectories(file.getParent()).resolveSibling("partial");
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial))) {
        if (json) {
          writeJson(data, rows, compressed ? new GZIPOutputStream(out) : out);
        } else {
          writeAvro(
              data, rows, compressed ? CodecFactory.snappyCodec() : CodecFactory.nullCodec(), out);
        }
      }
      Files.move(partial, file);
    }
    return file;
  }

  private void writeJson(DataSet data, int rows, OutputStream out) throws IOException {
    ColumnType type = data.type();
    try (JsonGenerator json =
        new JsonFactoryBuilder().rootValueSeparator("").build().createGenerator(out)) {
      for (Iterator<List<@Nullable Object>> next = Rows.of(data, rows); next.hasNext(); ) {
        json(type, next.next(), data == DataSet.WIDE, json);
        json.writeRaw('\n');
      }
    }
  }

  private void json(ColumnType type, Object value, boolean shuffle, JsonGenerator json)
      throws IOException {
    if (type.kind() == Kind.STRUCT) {
      List<?> fields = (List<?>) value;
      List<Integer> present =
          IntStream.range(0, fields.size())
              .filter(i -> fields.get(i) != null)
              .boxed()
              .collect(toList());
      if (shuffle) {
        Collections.shuffle(present, keyOrder);
      }
      json.writeStartObject();
      for (int i : present) {
        json.writeFieldName(type.names().get(i));
        json(type.children().get(i), fields.get(i), false, json);
      }
      json.writeEndObject();
    } else if (type.kind() == Kind.ARRAY) {
      json.writeStartArray();
      for (Object item : (List<?>) value) {
        json(type.children().get(0), item, false, json);
      }
      json.writeEndArray();
    } else if (type.kind() == Kind.MAP) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        json.writeStringField((String) entry.getKey(), (String) entry.getValue());
      }
      json.writeEndObject();
    } else {
      json.writeObject(
          value instanceof LocalDateTime
              ? TIMESTAMP.format((LocalDateTime) value)
              : value instanceof LocalDate ? value.toString() : value);
    }
  }

  private static void writeAvro(DataSet data, int rows, CodecFactory codec, OutputStream out)
      throws IOException {
    ColumnType type = data.type();
    List<TypeInfo> types =
        type.children().stream()
            .map(child -> TypeInfoUtils.getTypeInfoFromTypeString(child.toString()))
            .collect(toList());
    Schema schema =
        new org.apache.hadoop.hive.serde2.avro.TypeInfoToSchema()
            .convert(type.names(), types, Collections.emptyList(), null, "data", null);
    try (DataFileWriter<Object> avro = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      avro.setCodec(codec).create(schema, out);
      for (Iterator<List<@Nullable Object>> next = Rows.of(data, rows); next.hasNext(); ) {
        avro.append(datum(schema, next.next()));
      }
    }
  }

  private static @Nullable Object datum(Schema schema, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    switch (schema.getType()) {
      case UNION:
        return datum(schema.getTypes().get(1), value);
      case ARRAY:
        return ((List<?>) value)
            .stream().map(item -> datum(schema.getElementType(), item)).collect(toList());
      case RECORD:
        GenericRecord record = new GenericData.Record(schema);
        schema
            .getFields()
            .forEach(
                field ->
                    record.put(
                        field.pos(), datum(field.schema(), ((List<?>) value).get(field.pos()))));
        return record;
      case BYTES:
        return ByteBuffer.wrap(((BigDecimal) value).unscaledValue().toByteArray());
      case INT:
        return value instanceof LocalDate ? (Object) (int) ((LocalDate) value).toEpochDay() : value;
      case LONG:
        return value instanceof LocalDateTime
            ? (Object) ((LocalDateTime) value).toInstant(ZoneOffset.UTC).toEpochMilli()
            : value;
      default:
        return value;
    }
  }
}
