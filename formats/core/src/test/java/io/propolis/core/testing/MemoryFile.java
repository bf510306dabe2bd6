package io.propolis.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.io.ByteSource;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** A file in memory, whose name chooses its codec. Reads come in short pieces, as on HDFS. */
public final class MemoryFile implements ByteSource {
  private static final CompressionCodecFactory CODECS =
      new CompressionCodecFactory(new Configuration());

  private final String name;
  private final byte[] bytes;

  public MemoryFile(String name, byte[] bytes) {
    this.name = name;
    this.bytes = bytes;
  }

  public static MemoryFile of(byte[] bytes) {
    return new MemoryFile("data", bytes);
  }

  public static MemoryFile of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public int length() {
    return bytes.length;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public InputStream openAt(long offset) {
    return new ByteArrayInputStream(bytes, (int) Math.min(offset, bytes.length), bytes.length) {
      @Override
      public synchronized int read(byte[] into, int start, int length) {
        return super.read(into, start, Math.min(length, 1000));
      }
    };
  }

  @Override
  public CompressionCodec codec() {
    return CODECS.getCodec(new Path("/" + name));
  }
}
