package io.propolis.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.propolis.avro.datum.DatumOutput;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.core.DataException;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.testing.Tables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;

/** Short ways to write and read Avro in tests. Single quotes in JSON stand for double ones. */
public final class Avro {
  private Avro() {}

  public static Schema schema(String json) {
    return Schemas.parse(json.replace('\'', '"'));
  }

  public static Schema record(String fields) {
    return schema("{'type':'record','name':'r','fields':[" + fields + "]}");
  }

  /** A record whose one field is {@code c}. */
  public static Schema holding(String type) {
    return record("{'name':'c','type':" + type + "}");
  }

  public static AvroTable table(String columns, String... properties) {
    return new AvroTable(Tables.of(columns, properties), null, WriterClock.ISO);
  }

  public static AvroTable table(Schema schema) {
    return new AvroTable(
        new Table(SchemaTypes.ofRow(schema), new TableProperties(Map.of()), Engine.PLAIN),
        schema,
        WriterClock.ISO);
  }

  /** Avro's own reading of the specification's JSON encoding. */
  public static Object datum(Schema schema, String json) {
    try {
      return new GenericDatumReader<>(schema)
          .read(null, DecoderFactory.get().jsonDecoder(schema, json.replace('\'', '"')));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static MemoryFile file(Schema schema, String... records) {
    return MemoryFile.of(
        container(
            schema,
            "null",
            Map.of(),
            List.of(Arrays.stream(records).map(json -> datum(schema, json)).toList())));
  }

  /** Written by Avro's own writer. */
  public static byte[] container(
      Schema schema, String codec, Map<String, String> metadata, List<List<Object>> blocks) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      metadata.forEach(writer::setMeta);
      writer
          .setCodec(codec.equals("xz") ? CodecFactory.xzCodec(0) : CodecFactory.fromString(codec))
          .create(schema, bytes, "0123456789abcdef".getBytes(UTF_8));
      for (List<Object> block : blocks) {
        for (Object datum : block) {
          writer.append(datum);
        }
        writer.sync();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** A file with one block of whatever it is told to claim and hold. */
  public static byte[] forged(Schema schema, String codec, long count, long size, byte[] content) {
    return join(
        container(schema, codec, Map.of(), List.of()),
        longs(count, size),
        content,
        "0123456789abcdef".getBytes(UTF_8));
  }

  public static byte[] longs(long... values) {
    DatumOutput out = new DatumOutput();
    Arrays.stream(values).forEach(out::writeLong);
    return out.bytes().toByteArray();
  }

  public static byte[] join(byte[]... parts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(bytes::writeBytes);
    return bytes.toByteArray();
  }

  /** Read by Avro's own reader. */
  public static List<Object> stockRead(byte[] container, Schema readerSchema) throws IOException {
    List<Object> data = new ArrayList<>();
    try (DataFileStream<Object> stream =
        new DataFileStream<>(
            new ByteArrayInputStream(container), new GenericDatumReader<>(null, readerSchema))) {
      stream.forEach(data::add);
    }
    return data;
  }

  static String read(AvroTable table, MemoryFile file) {
    return Scans.rows(table, file).stream().map(Object::toString).collect(joining(" "));
  }

  static String failure(AvroTable table, MemoryFile file) {
    Throwable thrown = catchThrowable(() -> Scans.rows(table, file));
    assertThat(thrown).isInstanceOf(DataException.class);
    return thrown.getMessage();
  }
}
