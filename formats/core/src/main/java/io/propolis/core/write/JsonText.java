package io.propolis.core.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.propolis.core.json.PlainJson;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Digits;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.TimeText;

/**
 * Writes JSON as UTF-8, with no white space. It keeps no state but the text: each value is followed
 * by a comma, which a closing bracket or the end takes back. It belongs to one thread.
 */
public final class JsonText {
  private static final byte[] NULL = {'n', 'u', 'l', 'l', ','};
  private static final String HEX = "0123456789ABCDEF";
  private static final String ESCAPED = "\"\\\b\t\n\f\r";
  private static final String ESCAPE_LETTERS = "\"\\btnfr";

  private final ByteSink out = new ByteSink();
  private final boolean onlyAscii;

  public JsonText(boolean onlyAscii) {
    this.onlyAscii = onlyAscii;
  }

  /** A key and its colon, ready for {@link #key}. */
  public static byte[] spellKey(String key, boolean onlyAscii) {
    JsonText text = new JsonText(onlyAscii);
    text.string(key);
    text.makeKey();
    return text.out.toByteArray();
  }

  public void start() {
    out.reset();
  }

  /** The value since {@link #start}, until the next one. */
  public ByteSink finish() {
    out.setLength(out.length() - 1);
    return out;
  }

  /** Without the last comma. */
  public int length() {
    return out.length() - 1;
  }

  public void open(char bracket) {
    out.write(bracket);
  }

  public void close(char bracket) {
    if (out.array()[out.length() - 1] == ',') {
      out.setLength(out.length() - 1);
    }
    out.write(bracket);
    out.write(',');
  }

  public void key(byte[] spelled) {
    out.write(spelled);
  }

  /** Turns the last string into a key. */
  public void makeKey() {
    out.array()[out.length() - 1] = ':';
  }

  public void nullValue() {
    out.write(NULL);
  }

  public void bool(boolean value) {
    ascii(value ? "true" : "false");
  }

  /** Takes a scale from 0 to 18. */
  public void number(long unscaled, int scale) {
    byte[] bytes = out.reserve(Digits.ROOM + 1);
    endValue(bytes, Digits.putDecimal(unscaled, scale, bytes, out.length()));
  }

  /** With the shortest digits that read back the same, whatever the JDK. */
  public void number(double value) {
    floating(NumberOutput.toString(value, true), Double.isFinite(value));
  }

  public void number(float value) {
    floating(NumberOutput.toString(value, true), Float.isFinite(value));
  }

  /** RFC 8259 has no NaN or infinity, so they are strings. */
  public void floating(String digits, boolean finite) {
    if (finite) {
      number(digits);
    } else {
      string(digits);
    }
  }

  public void number(String digits) {
    ascii(digits);
  }

  private void ascii(String value) {
    out.writeAscii(value);
    out.write(',');
  }

  /** Takes a value that is JSON already. */
  public void raw(String json) {
    out.write(Utf8.encode(json));
    out.write(',');
  }

  public void date(long isoDay) {
    byte[] bytes = out.reserve(Digits.ROOM + 3);
    bytes[out.length()] = '"';
    int end = TimeText.putDate(isoDay, bytes, out.length() + 1);
    bytes[end] = '"';
    endValue(bytes, end + 1);
  }

  public void string(String text) {
    byte[] bytes = Utf8.encode(text);
    string(bytes, 0, bytes.length);
  }

  /** Gives false, and writes nothing, for bytes that are not UTF-8. */
  public boolean string(byte[] text, int offset, int length) {
    // Most text needs no escape, so it is copied first and then checked as a reader would.
    byte[] bytes = out.reserve(length + 2 + Long.BYTES);
    int start = out.length();
    int quote = start + 1 + length;
    bytes[start] = '"';
    System.arraycopy(text, offset, bytes, start + 1, length);
    bytes[quote] = '"';
    if (!onlyAscii && PlainJson.endOfLiteralText(bytes, start) == quote) {
      endValue(bytes, quote + 1);
      return true;
    }
    if (!Utf8.isValid(text, offset, length)) {
      return false;
    }
    out.write('"');
    if (onlyAscii) {
      escapeToAscii(new String(text, offset, length, UTF_8));
    } else {
      escape(text, offset, offset + length);
    }
    out.write('"');
    out.write(',');
    return true;
  }

  private void escape(byte[] text, int from, int to) {
    int copied = from;
    for (int at = from; at < to; at++) {
      if (needsEscape(text[at] & 0xff)) {
        out.write(text, copied, at - copied);
        escape((char) text[at]);
        copied = at + 1;
      }
    }
    out.write(text, copied, to - copied);
  }

  private void escapeToAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit > Byte.MAX_VALUE || needsEscape(unit)) {
        escape(unit);
      } else {
        out.write(unit);
      }
    }
  }

  private static boolean needsEscape(int unit) {
    return unit < ' ' || unit == '"' || unit == '\\';
  }

  private void escape(char unit) {
    int letter = ESCAPED.indexOf(unit);
    out.write('\\');
    out.write(letter < 0 ? 'u' : ESCAPE_LETTERS.charAt(letter));
    for (int shift = 12; letter < 0 && shift >= 0; shift -= 4) {
      out.write(HEX.charAt((unit >> shift) & 0xf));
    }
  }

  private void endValue(byte[] bytes, int end) {
    bytes[end] = ',';
    out.setLength(end + 1);
  }
}
