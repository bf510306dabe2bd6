package io.propolis.json.decode;

import io.propolis.core.path.KeyMatch;
import io.propolis.core.text.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A key as it is spelled in the file, with its quotes. Its <em>lead</em> is all that usually stands
 * between the value before and its own: a comma, the key and a colon.
 */
public final class Key {
  private static final int THREE_WORDS = 3 * Long.BYTES;

  private static final long MIXER = 0x9e3779b97f4a7c15L;

  /** Null if it is not text. */
  public final @Nullable String name;

  /** Its number among the keys that the table remembers, or -1. */
  public final int index;

  final KeyMatch match;

  /** The one field that takes the key, or -1 if there are none or several. */
  final int field;

  final int length;

  /** That of the comma, and of the colon, with any space after it. */
  private final int markLength;

  final int leadLength;

  /** The key that followed it last time. */
  Key next = this;

  /** Whether its decoder has found that its values are only to be stepped over. */
  boolean unread;

  private final long firstOfKey;
  private final long lastOfKey;
  private final long first;
  private final long second;
  private final long third;
  private final long firstMask;
  private final long secondMask;
  private final long thirdMask;
  private final byte[] lead;

  Key(byte[] spelling, boolean spaced, @Nullable String name, int index, KeyMatch match) {
    this.name = name;
    this.index = index;
    this.match = match;
    this.field = match.fields.length == 1 ? match.fields[0] : -1;
    this.length = spelling.length;
    this.markLength = spaced ? 2 : 1;
    this.leadLength = length + 2 * markLength;
    this.lead = new byte[leadLength + THREE_WORDS];
    Arrays.fill(lead, (byte) ' ');
    lead[0] = ',';
    System.arraycopy(spelling, 0, lead, markLength, length);
    lead[markLength + length] = ':';
    this.firstOfKey = firstWord(lead, markLength, length);
    this.lastOfKey = lastWord(lead, markLength, length);
    this.first = Words.get(lead, 0);
    this.second = Words.get(lead, Long.BYTES);
    this.third = Words.get(lead, 2 * Long.BYTES);
    this.firstMask = Words.mask(leadLength);
    this.secondMask = Words.mask(leadLength - Long.BYTES);
    this.thirdMask = Words.mask(leadLength - 2 * Long.BYTES);
  }

  /** A key that the table does not remember is never predicted, or such keys would pile up. */
  void precedes(Key key) {
    if (key.index >= 0) {
      next = key;
    }
  }

  boolean leadIsAt(byte[] bytes, int at) {
    long differences =
        ((Words.get(bytes, at + 2 * Long.BYTES) ^ third) & thirdMask)
            | ((Words.get(bytes, at) ^ first) & firstMask)
            | ((Words.get(bytes, at + Long.BYTES) ^ second) & secondMask);
    return differences == 0
        && (leadLength <= THREE_WORDS || agree(bytes, at, THREE_WORDS, leadLength));
  }

  boolean isAt(byte[] bytes, int at) {
    return firstWord(bytes, at, length) == firstOfKey
        && (length <= 2 * Long.BYTES
            ? lastWord(bytes, at, length) == lastOfKey
            : agree(bytes, at - markLength, markLength + Long.BYTES, markLength + length));
  }

  /**
   * Compares a range of the lead with one that starts at {@code at}. The zero at the buffer's limit
   * ends it.
   */
  private boolean agree(byte[] bytes, int at, int from, int to) {
    for (int i = from; i < to; i += Long.BYTES) {
      if (((Words.get(bytes, at + i) ^ Words.get(lead, i)) & Words.mask(to - i)) != 0) {
        return false;
      }
    }
    return true;
  }

  int hash() {
    return hash(lead, markLength, length);
  }

  static int hash(byte[] bytes, int at, int length) {
    long hash = firstWord(bytes, at, length) * MIXER;
    for (int i = Long.BYTES; i < length - Long.BYTES; i += Long.BYTES) {
      hash = (Long.rotateLeft(hash, Integer.SIZE) ^ Words.get(bytes, at + i)) * MIXER;
    }
    hash = (Long.rotateLeft(hash, Integer.SIZE) ^ lastWord(bytes, at, length)) * MIXER;
    return (int) (((hash ^ (hash >>> Integer.SIZE)) * MIXER) >>> (Integer.SIZE + 1));
  }

  private static long firstWord(byte[] bytes, int at, int length) {
    return length >= Long.BYTES
        ? Words.get(bytes, at)
        : Words.get(bytes, at) << (Long.SIZE - Byte.SIZE * length);
  }

  private static long lastWord(byte[] bytes, int at, int length) {
    return length > Long.BYTES ? Words.get(bytes, at + length - Long.BYTES) : 0;
  }
}
