package io.propolis.avro.datum;

import io.propolis.core.table.Limits;
import io.propolis.core.text.Words;
import org.apache.avro.Schema;

/**
 * Reads Avro's binary encoding from an array, believing no length or count that it has not checked.
 */
public final class DatumInput {
  /** An item of no bytes still takes about this much memory. */
  private static final int EMPTY_ITEM_COST = 16;

  private final Limits limits;
  private final int maxDepth;
  private byte[] buffer = new byte[0];
  private int position;
  private int limit;
  private int depth;
  private long emptyItems;

  public DatumInput(Limits limits) {
    this.limits = limits;
    this.maxDepth = limits.depth();
  }

  public void reset(byte[] bytes, int start, int end) {
    buffer = bytes;
    position = start;
    limit = end;
    depth = 0;
    emptyItems = 0;
  }

  public Limits limits() {
    return limits;
  }

  public byte[] buffer() {
    return buffer;
  }

  public int position() {
    return position;
  }

  public int limit() {
    return limit;
  }

  public void seek(int at) {
    position = at;
  }

  public void requireEnd() {
    if (position != limit) {
      throw DatumException.damaged((limit - position) + " bytes are left over");
    }
  }

  public long readLong() {
    if (position < limit) {
      long first = buffer[position];
      if (first >= 0) {
        position++;
        return (first >>> 1) ^ -(first & 1);
      }
    }
    return readLongerLong();
  }

  private long readLongerLong() {
    if (position > limit - Long.BYTES) {
      return readByteByByte();
    }
    long word = Words.get(buffer, position);
    int size = Varints.size(word);
    if (size == Varints.TOO_LONG) {
      return readByteByByte();
    }
    position += size;
    return Varints.value(word);
  }

  private long readByteByByte() {
    long zigzag = 0;
    int at = position;
    for (int shift = 0; at < limit; shift += 7) {
      byte next = buffer[at++];
      if (shift == 63 && (next & 0xfe) != 0) {
        throw DatumException.damaged("a number has more than 64 bits");
      }
      zigzag |= (long) (next & 0x7f) << shift;
      if (next >= 0) {
        position = at;
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw overrun();
  }

  public void skipLong() {

    for (int at = position; at < limit; ) {
      if (buffer[at++] >= 0) {
        position = at;
        return;
      }
    }
    throw overrun();
  }

  public int readInt() {
    long value = readLong();
    if (value != (int) value) {
      throw DatumException.damaged("an int has more than 32 bits");
    }
    return (int) value;
  }

  public boolean readBoolean() {
    byte value = buffer[take(1)];
    if ((value & 0xfe) != 0) {
      throw DatumException.damaged("a boolean is " + value);
    }
    return value == 1;
  }

  public float readFloat() {
    int at = take(Float.BYTES);
    return Float.intBitsToFloat(
        (buffer[at] & 0xff)
            | (buffer[at + 1] & 0xff) << 8
            | (buffer[at + 2] & 0xff) << 16
            | buffer[at + 3] << 24);
  }

  public double readDouble() {
    return Double.longBitsToDouble(Words.get(buffer, take(Double.BYTES)));
  }

  /** The index of a union's branch or an enum's symbol. */
  public int readIndex(int count) {
    long index = readLong();
    if (index < 0 || index >= count) {
      throw badIndex(index, count);
    }
    return (int) index;
  }

  /** Moves past the given number of bytes, and gives their start. */
  public int take(long length) {
    int start = position;
    if (length < 0 || length > limit - start) {
      throw badLength(length);
    }
    position = start + (int) length;
    return start;
  }

  /**
   * Moves past a string or bytes, or a fixed if its size is not negative, and gives the content's
   * start.
   */
  public int takeBytes(int fixedSize) {
    return take(fixedSize < 0 ? readLong() : fixedSize);
  }

  /** What {@link #takeBytes} needs for a schema. */
  public static int fixedSize(Schema schema) {
    return schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : -1;
  }

  /** The number of items in the next block of an array or map; 0 ends it. */
  public int readItemCount(boolean zeroWidth) {
    long count = readLong();
    if (count < 0) {
      count = -count;
      // The block's size in bytes. Trusting it could make skipping and reading disagree.
      skipLong();
    }
    if (zeroWidth) {
      countEmptyItems(count);
    } else if (count < 0 || count > limit - position) {
      throw DatumException.damaged(
          "an array or map claims " + count + " items in " + (limit - position) + " bytes");
    }
    return (int) count;
  }

  public void countEmptyItems(long count) {
    if (count < 0 || count > limits.recordBytes() / EMPTY_ITEM_COST - emptyItems) {
      throw new DatumException(
          limits.tooLarge(
              "a run of " + count + " empty items, at " + EMPTY_ITEM_COST + " bytes each,"));
    }
    emptyItems += count;
  }

  /** Goes into a record, array or map. */
  public void enter() {
    if (++depth > maxDepth) {
      throw new DatumException(limits.tooDeep());
    }
  }

  public void leave() {
    depth--;
  }

  private static DatumException overrun() {
    return DatumException.damaged("a value runs past the end");
  }

  private static DatumException badIndex(long index, int count) {
    return DatumException.damaged("branch or symbol " + index + " of " + count);
  }

  private DatumException badLength(long length) {
    return DatumException.damaged(
        "a value claims " + length + " bytes where " + (limit - position) + " are left");
  }

  /** Refuses an argument that is larger than a record may be. */
  public void requireFits(int length, String what) {
    if (length > limits().recordBytes()) {
      throw new DatumException(limits().tooLarge(what));
    }
  }
}
