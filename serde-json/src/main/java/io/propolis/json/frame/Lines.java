package io.propolis.json.frame;

/**
 * Finds places in the lines layout. A line that starts in column 0 makes a group with the blank and
 * indented lines after it. Splits and malformed records both end only where a group does.
 */
final class Lines {
  static final int NOT_FOUND = -1;
  static final int BOM_LENGTH = 3;

  private Lines() {}

  static boolean isEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  static boolean isBlank(byte b) {
    return b == ' ' || b == '\t' || isEnd(b);
  }

  /** Takes a padded buffer. */
  static boolean isBomAt(byte[] bytes, int at) {
    return bytes[at] == (byte) 0xef && bytes[at + 1] == (byte) 0xbb && bytes[at + 2] == (byte) 0xbf;
  }

  /** The first group that starts after {@code from}. */
  static int nextGroup(byte[] bytes, int from, int limit) {
    for (int at = from + 1; at < limit; at++) {
      if (isEnd(bytes[at - 1]) && !isBlank(bytes[at])) {
        return at;
      }
    }
    return NOT_FOUND;
  }

  static int nextEnd(byte[] bytes, int from, int limit) {
    for (int at = from; at < limit; at++) {
      if (isEnd(bytes[at])) {
        return at;
      }
    }
    return NOT_FOUND;
  }
}
