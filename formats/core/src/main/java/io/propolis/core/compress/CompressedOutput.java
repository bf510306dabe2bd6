package io.propolis.core.compress;

import io.propolis.core.TableException;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionCodec;

/**
 * Writes the files of Hadoop's codecs, and needs no native library for snappy, LZ4 and zstandard.
 */
public final class CompressedOutput {
  private CompressedOutput() {}

  /** Takes over the stream. */
  public static OutputStream open(CompressionCodec codec, OutputStream file) throws IOException {
    switch (codec.getDefaultExtension()) {
      case ".snappy":
        return new io.airlift.compress.snappy.SnappyHadoopStreams().createOutputStream(file);
      case ".lz4":
        return new io.airlift.compress.lz4.Lz4HadoopStreams().createOutputStream(file);
      case ".zst":
        return new io.airlift.compress.zstd.ZstdOutputStream(file);
      default:
        try {
          return codec.createOutputStream(file);
        } catch (RuntimeException | LinkageError e) {
          throw new TableException(
              "The codec "
                  + codec.getClass().getName()
                  + " does not work here, and may lack its native library: "
                  + e);
        }
    }
  }
}
