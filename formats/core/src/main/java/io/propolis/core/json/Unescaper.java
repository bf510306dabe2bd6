package io.propolis.core.json;

import io.propolis.core.text.Buffers;
import io.propolis.core.text.Words;

/**
 * Writes strings without their escapes into space of its own, where they stay until it is released.
 */
final class Unescaper {
  private static final int MIN_SPACE = 4096;
  private static final long BACKSLASHES = Words.ONES * '\\';

  private byte[] space = new byte[0];
  private int start;
  private int end;

  /** The byte that a backslash and this letter stand for, or -1. */
  static int simpleEscape(byte letter) {
    switch (letter) {
      case '"':
      case '\\':
      case '/':
        return letter;
      case 'b':
        return '\b';
      case 'f':
        return '\f';
      case 'n':
        return '\n';
      case 'r':
        return '\r';
      case 't':
        return '\t';
      default:
        return -1;
    }
  }

  void release() {
    if (Buffers.isWasteful(space.length, end)) {
      space = new byte[0];
    }
    end = 0;
  }

  byte[] array() {
    return space;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /**
   * Takes escapes whose syntax is right, from a buffer with padding. Half a surrogate pair, which
   * UTF-8 cannot hold, becomes U+FFFD.
   */
  void unescape(byte[] source, int from, int to) {
    int room = to - from + Long.BYTES;
    if (room > space.length - end) {
      // Vectors keep the old array alive for as long as they refer to it.
      space =
          new byte
              [Math.max(room, Math.max(MIN_SPACE, Math.min(space.length, Buffers.LARGE / 2) * 2))];
      end = 0;
    }
    start = end;
    int at = from;
    while (at < to) {
      if (source[at] != '\\') {
        at = copyPlain(source, at, to);
      } else if (source[at + 1] != 'u') {
        space[end++] = (byte) simpleEscape(source[at + 1]);
        at += 2;
      } else {
        char unit = hex(source, at + 2);
        at += 6;
        if (!Character.isSurrogate(unit)) {
          append(unit);
        } else if (source[at] == '\\'
            && source[at + 1] == 'u'
            && Character.isSurrogatePair(unit, hex(source, at + 2))) {
          append(Character.toCodePoint(unit, hex(source, at + 2)));
          at += 6;
        } else {
          append(0xfffd);
        }
      }
    }
  }

  /** Copies by the word up to the next backslash, and gives its place. */
  private int copyPlain(byte[] source, int from, int to) {
    int at = from;
    for (int count = Long.BYTES; count == Long.BYTES && at < to; at += count) {
      long word = Words.get(source, at);
      Words.put(space, end + at - from, word);
      count = Long.numberOfTrailingZeros(Words.firstZero(word ^ BACKSLASHES)) >>> 3;
    }
    at = Math.min(at, to);
    end += at - from;
    return at;
  }

  private static char hex(byte[] source, int at) {
    int unit = 0;
    for (int i = 0; i < 4; i++) {
      unit = unit * 16 + Character.digit(source[at + i], 16);
    }
    return (char) unit;
  }

  private void append(int codePoint) {
    if (codePoint < 0x80) {
      space[end++] = (byte) codePoint;
      return;
    }
    int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    space[end++] = (byte) ((0xff80 >> following) | (codePoint >> (6 * following)));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
      space[end++] = (byte) (0x80 | ((codePoint >> shift) & 0x3f));
    }
  }
}
