package io.propolis.core.compress;

import io.airlift.compress.zstd.ZstdBlocks;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.compress.utils.ByteUtils;
import org.apache.commons.io.IOUtils;

/** Reads the frames of RFC 8878, one after another, and passes over the skippable ones. */
final class ZstdFrames extends ChunkedStream {
  private static final int MAGIC = 0xfd2fb528;
  private static final int MAX_BLOCK = 128 << 10;

  /** What level 22 needs, and the most that the zstd command takes by default. */
  private static final int MAX_WINDOW = 128 << 20;

  private static final int RAW = 0;
  private static final int RUN = 1;
  private static final int COMPRESSED = 2;
  private static final long UNKNOWN = -1;

  private final ZstdBlocks blocks = new ZstdBlocks();
  private final byte[] number = new byte[Long.BYTES];
  private byte[] block = new byte[0];
  private boolean inFrame;
  private boolean checksummed;
  private long window;
  private long promised;
  private long produced;

  ZstdFrames(InputStream in) {
    super(in);
  }

  /** LZ4 has the same skippable frames. */
  static boolean isSkippable(long magic) {
    return (magic & ~0xfL) == 0x184d2a50;
  }

  @Override
  boolean nextChunk() throws IOException {
    if (inFrame) {
      readBlock();
      return true;
    }
    if (!readOrEnd(number, Integer.BYTES)) {
      return false;
    }
    long magic = ByteUtils.fromLittleEndian(number, 0, Integer.BYTES);
    if (isSkippable(magic)) {
      IOUtils.skipFully(in, readNumber(Integer.BYTES));
    } else if ((int) magic == MAGIC) {
      readFrameHeader();
    } else {
      throw new IOException("what follows a frame is not another");
    }
    return true;
  }

  private void readFrameHeader() throws IOException {
    int flags = (int) readNumber(1);
    boolean oneSegment = (flags & 0x20) != 0;
    if ((flags & 0x08) != 0) {
      throw new IOException("a reserved bit is set");
    }
    int descriptor = oneSegment ? 0 : (int) readNumber(1);
    if (readNumber((1 << (flags & 3)) >> 1) != 0) {
      throw new Unsupported("it was compressed with a dictionary");
    }
    int sizeBytes = flags >> 6 == 0 && !oneSegment ? 0 : 1 << (flags >> 6);
    promised = sizeBytes == 0 ? UNKNOWN : readNumber(sizeBytes) + (sizeBytes == 2 ? 256 : 0);
    if (sizeBytes > 0 && promised < 0) {
      throw new IOException("a frame claims more bytes than a file can have");
    }
    window = oneSegment ? promised : (8L + (descriptor & 7)) << (7 + (descriptor >> 3));
    checksummed = (flags & 0x04) != 0;
    produced = 0;
    position = 0;
    limit = 0;
    inFrame = true;
    blocks.startFrame();
  }

  private void readBlock() throws IOException {
    int header = (int) readNumber(3);
    int type = header >> 1 & 3;
    int size = header >> 3;
    if (size > MAX_BLOCK || type > COMPRESSED) {
      throw new IOException("a block's header is wrong");
    }
    makeRoom();
    if (type == RAW) {
      readFully(content, limit, size);
    } else if (type == RUN) {
      Arrays.fill(content, limit, limit + size, (byte) readNumber(1));
    } else {
      // The decoder reads a word at a time.
      block = block.length < size + Long.BYTES ? new byte[size + size / 2 + Long.BYTES] : block;
      readFully(block, 0, size);
      size = blocks.decode(block, size, content, limit, limit + MAX_BLOCK);
    }
    position = limit;
    limit += size;
    produced += size;
    if (checksummed) {
      blocks.addToChecksum(content, position, size);
    }
    if ((header & 1) != 0) {
      endFrame();
    }
  }

  /** Keeps the window before the next block. The array grows only as content arrives. */
  private void makeRoom() throws IOException {
    if (Math.min(window, produced) > MAX_WINDOW) {
      throw new Unsupported(
          "its window is larger than " + (MAX_WINDOW >> 20) + " MiB, as --long makes it");
    }
    if (content.length - limit >= MAX_BLOCK) {
      return;
    }
    int kept = (int) Math.min(window, limit);
    long most = Math.min(window, MAX_WINDOW) * 5 / 4 + 2 * MAX_BLOCK;
    // Straight to the full size from a quarter of it, as both arrays are held during the copy.
    long size = 8L * limit > most ? most : 2L * limit + MAX_BLOCK;
    byte[] old = content;
    content = size > old.length ? new byte[(int) size] : old;
    System.arraycopy(old, limit - kept, content, 0, kept);
    limit = kept;
  }

  private void endFrame() throws IOException {
    inFrame = false;
    if (checksummed && (int) readNumber(Integer.BYTES) != blocks.checksum()) {
      throw new IOException("the checksum is wrong");
    }
    if (promised != UNKNOWN && promised != produced) {
      throw new IOException("a frame claims " + promised + " bytes and holds " + produced);
    }
  }

  private long readNumber(int bytes) throws IOException {
    readFully(number, 0, bytes);
    return ByteUtils.fromLittleEndian(number, 0, bytes);
  }
}
