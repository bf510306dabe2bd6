package io.airlift.compress.zstd;

/**
 * Opens aircompressor's block decoder to {@code ZstdFrames}, and so stands in its package. Its own
 * ZstdInputStream refuses skippable frames and the windows of levels 20 to 22.
 */
public final class ZstdBlocks {
  private static final long BASE = arrayBase();

  private final ZstdFrameDecompressor decoder = new ZstdFrameDecompressor();
  private XxHash64 hash = new XxHash64();

  private static long arrayBase() {
    try {
      return Class.forName("sun.misc.Unsafe").getField("ARRAY_BYTE_BASE_OFFSET").getInt(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JVM has no sun.misc.Unsafe", e);
    }
  }

  public void startFrame() {
    decoder.reset();
    hash = new XxHash64();
  }

  /** Writes from {@code at}, before which the frame's earlier content lies. Gives the count. */
  public int decode(byte[] block, int length, byte[] window, int at, int end) {
    return decoder.decodeCompressedBlock(
        block, BASE, length, window, BASE + at, BASE + end, 0, BASE);
  }

  public void addToChecksum(byte[] content, int offset, int length) {
    hash.update(content, offset, length);
  }

  public int checksum() {
    return (int) hash.hash();
  }
}
