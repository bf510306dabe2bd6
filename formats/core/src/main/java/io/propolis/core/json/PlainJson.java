package io.propolis.core.json;

import io.propolis.core.text.Utf8;
import io.propolis.core.text.Words;

/**
 * The short cuts through {@linkplain JsonScanner#plain a scanner's bytes}, which keep their place
 * in a register. They take only sound JSON of RFC 8259, and leave all else to the scanner.
 */
public final class PlainJson {
  /** In place of a position. */
  public static final int NOT_PLAIN = -1;

  private static final long BACKSLASHES = Words.ONES * '\\';

  private static final int NULL = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;
  private static final int TRUE = 't' | 'r' << 8 | 'u' << 16 | 'e' << 24;
  private static final int ALSE = 'a' | 'l' << 8 | 's' << 16 | 'e' << 24;

  private PlainJson() {}

  /** Gives the end of the value at {@code at}, which may be nested {@code maxLevels} deep. */
  static int afterValue(byte[] bytes, int at, int maxLevels, boolean multiline) {
    return (bytes[at] | 0x20) == '{'
        ? skip(bytes, at, maxLevels, multiline)
        : afterScalar(bytes, at);
  }

  public static int afterScalar(byte[] bytes, int at) {
    byte first = bytes[at];
    if (first == '"') {
      return afterString(bytes, at + 1);
    }
    return first > '9' ? afterWord(bytes, at) : afterNumber(bytes, at);
  }

  /** Steps over a comma or colon, and the space that many writers put after it. */
  public static int afterMark(byte[] bytes, int at) {
    return bytes[at + 1] == ' ' ? at + 2 : at + 1;
  }

  public static boolean isNullAt(byte[] bytes, int at) {
    return (int) Words.get(bytes, at) == NULL;
  }

  /** Gives the closing quote of the string at {@code at}, if it is valid text with no escape. */
  public static int endOfLiteralText(byte[] bytes, int at) {
    if (bytes[at] != '"') {
      return NOT_PLAIN;
    }
    for (int from = at + 1; ; from += Long.BYTES) {
      long word = Words.get(bytes, from);
      long stops = stops(word) | (word & Words.HIGH_BITS);
      if (stops != 0) {
        int stop = from + (Long.numberOfTrailingZeros(stops) >>> 3);
        return bytes[stop] == '"' ? stop : endOfOtherText(bytes, stop);
      }
    }
  }

  private static int endOfOtherText(byte[] bytes, int from) {
    int stop = nextStop(bytes, from);
    return bytes[stop] == '"' && Utf8.isValid(bytes, from, stop - from) ? stop : NOT_PLAIN;
  }

  /** As {@link #afterValue}, for an array or object. It is one loop, with no recursion. */
  static int skip(byte[] bytes, int start, int maxLevels, boolean multiline) {
    int room = Math.min(maxLevels, Long.SIZE);
    // A bit for each open container, the innermost lowest. It is set for an object.
    long objects = 0;
    int levels = 0;
    int at = start;
    while (true) {
      if ((objects & 1) != 0) {
        at = afterKey(bytes, at, multiline);
        if (at < 0) {
          return NOT_PLAIN;
        }
      }
      at = afterSpace(bytes, at, multiline);
      byte first = bytes[at];
      if ((first | 0x20) != '{') {
        at = afterScalar(bytes, at);
      } else if (levels == room) {
        return NOT_PLAIN;
      } else {
        objects = objects << 1 | (first >> 5 & 1);
        levels++;
        at = afterSpace(bytes, at + 1, multiline);
        if (bytes[at] != first + 2) {
          continue;
        }
      }
      if (at < 0) {
        return NOT_PLAIN;
      }
      for (byte next = bytes[at++]; next != ','; next = bytes[at++]) {
        if (next == (']' | (int) (objects & 1) << 5)) {
          objects >>>= 1;
          if (--levels == 0) {
            return at;
          }
        } else if (!isSpace(next, multiline)) {
          return NOT_PLAIN;
        }
      }
    }
  }

  static boolean isSpace(byte next, boolean multiline) {
    return next == ' ' || next == '\t' || (multiline && (next == '\n' || next == '\r'));
  }

  private static int afterSpace(byte[] bytes, int from, boolean multiline) {
    int at = from;
    while (bytes[at] <= ' ' && isSpace(bytes[at], multiline)) {
      at++;
    }
    return at;
  }

  /** Takes the colon too. */
  private static int afterKey(byte[] bytes, int from, boolean multiline) {
    int at = afterSpace(bytes, from, multiline);
    at = bytes[at] == '"' ? afterString(bytes, at + 1) : NOT_PLAIN;
    if (at < 0) {
      return NOT_PLAIN;
    }
    at = afterSpace(bytes, at, multiline);
    return bytes[at] == ':' ? at + 1 : NOT_PLAIN;
  }

  /**
   * The top bit of a word's first quote, backslash or control character. Bits above it mean
   * nothing.
   */
  static long stops(long word) {
    // Flipping one bit puts the quote next to the control characters.
    return (((word ^ Words.ONES * 2) - Words.ONES * (' ' + 1))
            | ((word ^ BACKSLASHES) - Words.ONES))
        & ~word
        & Words.HIGH_BITS;
  }

  private static int nextStop(byte[] bytes, int from) {
    for (int at = from; ; at += Long.BYTES) {
      long stops = stops(Words.get(bytes, at));
      if (stops != 0) {
        return at + (Long.numberOfTrailingZeros(stops) >>> 3);
      }
    }
  }

  /** Takes the position after the opening quote. */
  public static int afterString(byte[] bytes, int content) {
    int at = content;
    do {
      at = nextStop(bytes, at);
      if (bytes[at] == '"') {
        return at + 1;
      }
      at = afterEscape(bytes, at);
    } while (at >= 0);
    return NOT_PLAIN;
  }

  /**
   * If there is no sound escape at {@code at}, gives the complement of the first wrong position.
   */
  static int afterEscape(byte[] bytes, int at) {
    if (bytes[at] != '\\') {
      return ~at;
    }
    if (bytes[at + 1] != 'u') {
      return Unescaper.simpleEscape(bytes[at + 1]) < 0 ? ~(at + 1) : at + 2;
    }
    for (int digit = at + 2; digit < at + 6; digit++) {
      if (Character.digit(bytes[digit], 16) < 0) {
        return ~digit;
      }
    }
    return at + 6;
  }

  private static int afterWord(byte[] bytes, int at) {
    long word = Words.get(bytes, at);
    if ((int) word == NULL || (int) word == TRUE) {
      return at + 4;
    }
    return (byte) word == 'f' && (int) (word >>> 8) == ALSE ? at + 5 : NOT_PLAIN;
  }

  private static int afterNumber(byte[] bytes, int start) {
    int first = start + (bytes[start] == '-' ? 1 : 0);
    int at = afterDigits(bytes, first);
    if (at == first || (bytes[first] == '0' && at > first + 1)) {
      return NOT_PLAIN;
    }
    if (bytes[at] == '.') {
      first = at + 1;
      at = afterDigits(bytes, first);
    }
    if (at > first && (bytes[at] | 0x20) == 'e') {
      first = at + (bytes[at + 1] == '-' || bytes[at + 1] == '+' ? 2 : 1);
      at = afterDigits(bytes, first);
    }
    return at == first ? NOT_PLAIN : at;
  }

  public static int afterDigits(byte[] bytes, int from) {
    for (int at = from; ; at += Long.BYTES) {
      long word = Words.get(bytes, at) ^ (Words.ONES * '0');
      long others = ((word + Words.ONES * 0x76) | word) & Words.HIGH_BITS;
      if (others != 0) {
        return at + (Long.numberOfTrailingZeros(others) >>> 3);
      }
    }
  }
}
