package io.propolis.json.frame;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Follows the block lengths in a Snappy, LZ4 or LZO file as Hadoop reads it. Hadoop's stream takes
 * a cut block, or an empty one, for the end of the file.
 */
final class BlockFrameCheck extends FilterInputStream {
  /** Hadoop allocates whatever a chunk claims. It writes them in 256 KiB by default. */
  private static final int MAX_CHUNK_BYTES = 64 << 20;

  private long promised;
  private long delivered;
  private int lengthBytes;
  private int length;

  BlockFrameCheck(InputStream compressed) {
    super(compressed);
  }

  /**
   * Hadoop reads only lengths byte by byte: a block's once the last is used up, and then its
   * chunks'.
   */
  @Override
  public int read() throws IOException {
    int next = in.read();
    if (next >= 0) {
      length = length << 8 | next;
      if (++lengthBytes == Integer.BYTES) {
        lengthBytes = 0;
        if (delivered == promised) {
          promised += Integer.toUnsignedLong(length);
        } else if (length < 0 || length > MAX_CHUNK_BYTES) {
          throw new IOException("a chunk claims " + Integer.toUnsignedLong(length) + " bytes");
        }
      }
    }
    return next;
  }

  @Override
  public int read(byte[] bytes, int offset, int count) throws IOException {
    return in.read(bytes, offset, count);
  }

  void noteDelivered(int count) {
    delivered += count;
  }

  void checkEnd() throws IOException {
    if (lengthBytes != 0 || delivered != promised) {
      throw new EOFException("the file ends inside a block");
    }
    if (in.read() >= 0) {
      throw new IOException("there is more after an empty block");
    }
  }
}
