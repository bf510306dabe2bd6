package io.propolis.json.frame;

import io.propolis.core.text.Utf8;

/**
 * The bytes that matter between records. A <em>seam</em> is where a line that ends in a closing
 * bracket is followed by one that opens a record in column 0. No JSON value has one inside it, so
 * splits meet at seams.
 */
final class Lines {
  static final int NOT_FOUND = -1;
  static final int BOM_LENGTH = 3;

  /** RFC 7464 puts it before each record. */
  static final byte SEPARATOR = 0x1e;

  private Lines() {}

  static boolean isEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  static boolean isBlank(byte b) {
    return b == ' ' || b == '\t' || isEnd(b);
  }

  static boolean opens(byte b) {
    return b == '{' || b == '[' || b == SEPARATOR;
  }

  static boolean closes(byte b) {
    return b == '}' || b == ']';
  }

  /** Whether an object, an array or a null starts so. */
  static boolean startsRecord(byte b) {
    return b == '{' || b == '[' || b == 'n';
  }

  /** Takes a padded buffer. */
  static boolean isBomAt(byte[] bytes, int at) {
    return Utf8.bomLength(bytes, at, bytes.length) > 0;
  }

  /** Takes a buffer that ends in a zero. */
  static int skipSpaces(byte[] bytes, int from) {
    int at = from;
    while (bytes[at] == ' ' || bytes[at] == '\t') {
      at++;
    }
    return at;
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
