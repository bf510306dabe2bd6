package io.propolis.it;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;

/**
 * Writes and reads containers with Avro's own library. Single quotes in JSON stand for double ones.
 */
final class AvroFiles {
  private AvroFiles() {}

  static String record(String fields) {
    return ("{'type':'record','name':'r','fields':[" + fields + "]}").replace('\'', '"');
  }

  static byte[] write(String schemaJson, CodecFactory codec, List<String> records)
      throws IOException {
    Schema schema = new Schema.Parser().parse(schemaJson);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer.setCodec(codec).setSyncInterval(5000).create(schema, bytes);
      GenericDatumReader<Object> reader = new GenericDatumReader<>(schema);
      org.apache.avro.io.Decoder json =
          DecoderFactory.get().jsonDecoder(schema, String.join("\n", records).replace('\'', '"'));
      for (int i = 0; i < records.size(); i++) {
        writer.append(reader.read(null, json));
      }
    }
    return bytes.toByteArray();
  }

  static byte[] write(String fields, String... records) throws IOException {
    return write(record(fields), CodecFactory.nullCodec(), List.of(records));
  }

  static DataFileStream<GenericRecord> open(byte[] file) throws IOException {
    return new DataFileStream<>(new ByteArrayInputStream(file), new GenericDatumReader<>());
  }
}
