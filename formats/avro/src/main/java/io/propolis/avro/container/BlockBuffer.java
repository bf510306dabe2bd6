package io.propolis.avro.container;

import io.propolis.avro.datum.DatumException;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Buffers;
import java.io.IOException;
import java.io.InputStream;

/**
 * Holds decompressed blocks one after another, so that one batch can refer to several small ones.
 */
public final class BlockBuffer {
  private static final int FULL = 1 << 19;
  private static final int MIN_READ = 1 << 12;

  private final Limits limits;
  private byte[] bytes = new byte[0];
  private int start;
  private int end;

  public BlockBuffer(Limits limits) {
    this.limits = limits;
  }

  public byte[] array() {
    return bytes;
  }

  /** Where the last block starts. */
  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Whether it is time to stop referring to the blocks, and to {@link #clear} them. */
  public boolean isFull() {
    return end >= FULL;
  }

  public void clear() {
    if (Buffers.isWasteful(bytes.length, end)) {
      bytes = new byte[0];
    }
    end = 0;
  }

  void startBlock() {
    start = end;
  }

  /**
   * Makes room after {@link #end}. A new array takes only the last block: vectors keep the old one
   * alive.
   */
  void reserve(long count) {
    int used = end - start;
    if (count > (long) limits.recordBytes() + MIN_READ - used) {
      throw tooLarge();
    }
    if (count > bytes.length - end) {
      long doubled =
          Math.min(
              2L * Math.max(used, Math.min(bytes.length, FULL)),
              (long) limits.recordBytes() + MIN_READ);
      byte[] larger = new byte[(int) Math.max(used + count + Long.BYTES, doubled)];
      System.arraycopy(bytes, start, larger, 0, used);
      bytes = larger;
      start = 0;
      end = used;
    }
  }

  /** Makes some room after {@link #end} for content of unknown size, and says how much there is. */
  int reserveSome() {
    reserve(end == bytes.length ? MIN_READ : 0);
    return bytes.length - end;
  }

  void added(int count) {
    end += count;
    if (end - start > limits.recordBytes()) {
      throw tooLarge();
    }
  }

  void addAll(InputStream in) throws IOException {
    while (true) {
      int room = reserveSome();
      int count = in.read(bytes, end, room);
      if (count < 0) {
        return;
      }
      added(count);
    }
  }

  DatumException tooLarge() {
    return new DatumException(limits.tooLarge("the block"));
  }
}
