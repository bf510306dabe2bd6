package io.propolis.core.compress;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * Reads Hadoop's framing of snappy, LZ4 and LZO: each block is its length and then chunks, each of
 * them a compressed length and data. Hadoop's own BlockDecompressorStream takes a cut block, or an
 * empty one, for the end of the file.
 */
final class HadoopBlocks extends ChunkedStream {
  /** Hadoop writes chunks of 256 KiB by default. */
  private static final int MAX_CHUNK = 64 << 20;

  /** None of these codecs shrinks data by more. */
  private static final long MAX_RATIO = 256;

  /** Decompresses one chunk, and gives its size. */
  interface ChunkCodec {
    int decompress(byte[] chunk, int length, byte[] content, int room) throws IOException;
  }

  private final ChunkCodec codec;
  private final byte[] length = new byte[Integer.BYTES];
  private byte[] chunk = new byte[0];
  private int leftInBlock;

  HadoopBlocks(InputStream in, ChunkCodec codec) {
    super(in);
    this.codec = codec;
  }

  HadoopBlocks(InputStream in, io.airlift.compress.Decompressor codec) {
    this(
        in, (chunk, length, content, room) -> codec.decompress(chunk, 0, length, content, 0, room));
  }

  @Override
  boolean nextChunk() throws IOException {
    if (leftInBlock == 0) {
      boolean more = readOrEnd(length, length.length);
      leftInBlock = more ? checkedLength(0, Integer.MAX_VALUE) : 0;
      return more;
    }
    readFully(length, 0, length.length);
    int size = checkedLength(1, MAX_CHUNK);
    int room = (int) Math.min(Math.min(leftInBlock, MAX_CHUNK), MAX_RATIO * size);
    chunk = chunk.length < size ? new byte[size] : chunk;
    content = content.length < room ? new byte[room] : content;
    readFully(chunk, 0, size);
    limit = codec.decompress(chunk, size, content, room);
    position = 0;
    leftInBlock -= limit;
    return true;
  }

  private int checkedLength(int min, int max) throws IOException {
    int claimed = ByteBuffer.wrap(length).getInt();
    if (claimed < min || claimed > max) {
      throw new IOException("a block claims " + Integer.toUnsignedLong(claimed) + " bytes");
    }
    return claimed;
  }
}
