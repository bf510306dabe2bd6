package io.propolis.avro.container;

import io.propolis.avro.schema.WriterClock;
import io.propolis.core.io.Closing;
import io.propolis.core.table.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Writes encoded records to a container file, in blocks that stay within the reader's limit. */
public final class ContainerWriter implements Closeable {
  private static final int BLOCK_BYTES = 64_000;

  private final DataFileWriter<Object> file;
  private final int blockBytes;
  private long pending;

  /** Takes over the stream. */
  public ContainerWriter(
      OutputStream out, Schema schema, WriterClock clock, CodecFactory codec, Limits limits)
      throws IOException {
    this(out, schema, clock.toMetadata(), codec, limits);
  }

  public ContainerWriter(
      OutputStream out,
      Schema schema,
      Map<String, String> metadata,
      CodecFactory codec,
      Limits limits)
      throws IOException {
    blockBytes = Math.min(BLOCK_BYTES, limits.recordBytes());
    file =
        new DataFileWriter<>(new GenericDatumWriter<>(schema))
            .setCodec(codec)
            .setSyncInterval(BLOCK_BYTES + 1);
    file.setFlushOnEveryBlock(false);
    metadata.forEach(file::setMeta);
    Closing.onFailure(out, () -> file.create(schema, out));
  }

  public void append(byte[] record, int length) throws IOException {
    if (pending + length > blockBytes) {
      file.sync();
      pending = 0;
    }
    pending += length;
    file.appendEncoded(ByteBuffer.wrap(record, 0, length));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
