package io.propolis.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Checks and measures UTF-8 in place. */
public final class Utf8 {
  private Utf8() {}

  /**
   * Half of a surrogate pair becomes U+FFFD, where {@code getBytes} would make it a question mark.
   */
  public static byte[] encode(String text) {
    return withoutHalves(text).getBytes(UTF_8);
  }

  public static String withoutHalves(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return text.replaceAll("\\p{Cs}", "\ufffd");
      }
    }
    return text;
  }

  /** Overlong forms, surrogates and code points past U+10FFFF are not valid. */
  public static boolean isValid(byte[] bytes, int offset, int length) {
    return isSurelyAscii(bytes, offset, length)
        || isValidByCharacter(bytes, offset, offset + length);
  }

  /** Most text is short, and takes no loop: its words overlap. */
  private static boolean isSurelyAscii(byte[] bytes, int offset, int length) {
    if (length < Long.BYTES) {
      return offset <= bytes.length - Long.BYTES
          && (Words.get(bytes, offset) & Words.HIGH_BITS & ((1L << (Byte.SIZE * length)) - 1)) == 0;
    }
    int last = offset + length - Long.BYTES;
    long seen =
        Words.get(bytes, offset)
            | Words.get(bytes, Math.min(offset + Long.BYTES, last))
            | Words.get(bytes, Math.min(offset + 2 * Long.BYTES, last))
            | Words.get(bytes, last);
    for (int at = offset + 3 * Long.BYTES; at < last; at += Long.BYTES) {
      seen |= Words.get(bytes, at);
    }
    return (seen & Words.HIGH_BITS) == 0;
  }

  public static int codePoints(byte[] bytes, int offset, int length) {
    int count = 0;
    for (int at = offset; at < offset + length; at++) {
      if (!isContinuation(bytes[at])) {
        count++;
      }
    }
    return count;
  }

  private static boolean isValidByCharacter(byte[] bytes, int offset, int end) {
    int at = offset;
    while (at < end) {
      if (at + 8 <= end) {
        long high = Words.get(bytes, at) & Words.HIGH_BITS;
        at += Long.numberOfTrailingZeros(high) >>> 3;
        if (high == 0) {
          continue;
        }
      }
      int lead = bytes[at++] & 0xff;
      if (lead < 0x80) {
        continue;
      }
      int following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
      if (lead < 0xc2 || lead > 0xf4 || at + following > end) {
        return false;
      }
      int second = bytes[at] & 0xff;
      if ((lead == 0xe0 && second < 0xa0)
          || (lead == 0xed && second > 0x9f)
          || (lead == 0xf0 && second < 0x90)
          || (lead == 0xf4 && second > 0x8f)) {
        return false;
      }
      for (int i = 0; i < following; i++) {
        if (!isContinuation(bytes[at++])) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isContinuation(byte b) {
    return (b & 0xc0) == 0x80;
  }

  /** The length of the byte order mark at {@code at}, or 0. */
  public static int bomLength(byte[] bytes, int at, int end) {
    return end - at >= 3
            && bytes[at] == (byte) 0xef
            && bytes[at + 1] == (byte) 0xbb
            && bytes[at + 2] == (byte) 0xbf
        ? 3
        : 0;
  }
}
