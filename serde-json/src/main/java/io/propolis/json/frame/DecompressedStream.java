package io.propolis.json.frame;

import io.propolis.core.DataException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** A file through its Hadoop codec. Any cut or damage is an error that names the file. */
final class DecompressedStream extends InputStream {
  private final String name;
  private final InputStream compressed;
  private final BlockFrameCheck frames;
  private final CompressionCodec codec;
  private @Nullable InputStream content;

  DecompressedStream(String name, InputStream file, CompressionCodec codec) {
    this.name = name;
    this.compressed = new BufferedInputStream(file, 1 << 16);
    this.frames = new BlockFrameCheck(compressed);
    this.codec = codec;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (content == null && isEmpty()) {
      return -1;
    }
    try {
      if (content == null) {
        content = open();
      }
      int count = content.read(bytes, offset, length);
      if (count >= 0) {
        frames.noteDelivered(count);
      } else if (content instanceof BlockDecompressorStream) {
        frames.checkEnd();
      }
      return count;
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new DataException(
          name
              + ": cannot be decompressed by "
              + codec.getClass().getSimpleName()
              + ", and may be cut or damaged: "
              + e.getMessage(),
          e);
    }
  }

  private InputStream open() throws IOException {
    // Hadoop's bzip2 stream passes over a damaged block, and takes some cuts for the end.
    return codec instanceof BZip2Codec
        ? new BZip2CompressorInputStream(compressed, true)
        : codec.createInputStream(frames);
  }

  private boolean isEmpty() throws IOException {
    compressed.mark(1);
    boolean empty = compressed.read() < 0;
    compressed.reset();
    return empty;
  }

  @Override
  public void close() throws IOException {
    (content == null ? compressed : content).close();
  }
}
