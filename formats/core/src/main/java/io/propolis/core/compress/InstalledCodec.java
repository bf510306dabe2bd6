package io.propolis.core.compress;

import io.propolis.core.io.Closing;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Decompressor;
import org.jspecify.annotations.Nullable;

/**
 * Reads through one of the host's Hadoop codecs. The decompressor is never from CodecPool, whose
 * decompressors can keep part of a damaged file for the next one.
 */
final class InstalledCodec {
  private InstalledCodec() {}

  static InputStream open(CompressionCodec codec, InputStream in) throws IOException {
    @Nullable Decompressor decompressor;
    try {
      decompressor = codec.createDecompressor();
    } catch (RuntimeException e) {
      throw new Unsupported("the codec cannot start: " + e.getMessage());
    }
    if (decompressor == null) {
      return codec.createInputStream(in);
    }
    return Closing.onFailure(
        decompressor::end,
        () -> endingWith(decompressor, codec.createInputStream(in, decompressor), in));
  }

  private static InputStream endingWith(
      Decompressor decompressor, InputStream stock, InputStream in) {
    InputStream content =
        stock.getClass() == BlockDecompressorStream.class
            ? new HadoopBlocks(
                in, (chunk, length, out, room) -> drain(decompressor, chunk, length, out, room))
            : stock;
    return new FilterInputStream(content) {
      @Override
      public void close() throws IOException {
        try {
          super.close();
        } finally {
          decompressor.end();
        }
      }
    };
  }

  private static int drain(
      Decompressor decompressor, byte[] chunk, int length, byte[] out, int room)
      throws IOException {
    decompressor.reset();
    decompressor.setInput(chunk, 0, length);
    int size = 0;
    for (int count = 1; count > 0 && size < room; size += count) {
      count = decompressor.decompress(out, size, room - size);
    }
    if (size == room && decompressor.decompress(new byte[1], 0, 1) > 0) {
      throw new IOException("a block holds more than it claims");
    }
    return size;
  }
}
