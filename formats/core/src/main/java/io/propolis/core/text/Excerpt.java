package io.propolis.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Shortens data for a message, and keeps its control characters out of logs and terminals. */
public final class Excerpt {
  private static final int MAX_CHARS = 60;

  private Excerpt() {}

  public static String of(byte[] bytes, int offset, int length) {
    return of(new String(bytes, offset, Math.min(length, 4 * (MAX_CHARS + 1)), UTF_8));
  }

  public static String of(String text) {
    return of(text, MAX_CHARS);
  }

  public static String of(String text, int maxChars) {
    if (text.length() <= maxChars) {
      return printable(text);
    }
    int end = Character.isLowSurrogate(text.charAt(maxChars)) ? maxChars - 1 : maxChars;
    return printable(text.substring(0, end)) + "...";
  }

  public static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n') {
        shown.append("\\n");
      } else if (c == '\r') {
        shown.append("\\r");
      } else if (c == '\t') {
        shown.append("\\t");
      } else if (Character.isISOControl(c) || reordersText(c)) {
        shown.append(String.format("\\u%04x", (int) c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  private static boolean reordersText(char c) {
    return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  }
}
