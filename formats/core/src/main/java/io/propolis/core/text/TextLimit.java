package io.propolis.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/** The text that an engine can hold: that of one charset, with no NUL, which would end it early. */
public final class TextLimit {
  private final Charset charset;
  private final boolean utf8;

  public TextLimit(Charset charset) {
    this.charset = charset;
    this.utf8 = charset.equals(UTF_8);
  }

  /** Takes valid UTF-8. */
  public boolean allows(byte[] bytes, int offset, int length) {
    return !hasNul(bytes, offset, offset + length)
        && (utf8
            || Utf8.codePoints(bytes, offset, length) == length
            || charset.newEncoder().canEncode(new String(bytes, offset, length, UTF_8)));
  }

  public String problem() {
    return "holds a NUL, or a character that " + charset + " does not have";
  }

  /** For a message, which is worth more with a question mark in it than not at all. */
  public String fit(String text) {
    return new String(text.replace('\0', '?').getBytes(charset), charset);
  }

  private static boolean hasNul(byte[] bytes, int start, int end) {
    int at = start;
    if (end > bytes.length - Long.BYTES) {
      while (at < end && bytes[at] != 0) {
        at++;
      }
      return at < end;
    }
    for (; at < end; at += Long.BYTES) {
      long zero = Words.firstZero(Words.get(bytes, at));
      if (zero != 0) {
        return at + (Long.numberOfTrailingZeros(zero) >>> 3) < end;
      }
    }
    return false;
  }
}
