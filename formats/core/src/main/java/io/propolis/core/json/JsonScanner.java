package io.propolis.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.table.Limits;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Utf8;
import io.propolis.core.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Steps through JSON in a buffer at the direction of a decoder, which knows what it wants next.
 *
 * <p>No loop checks bounds. The byte at the limit is a zero, which is an error wherever it stands,
 * and {@link #PADDING} bytes after it may be read. Skipping checks the syntax exactly as reading
 * does, so what is malformed does not depend on the columns that are read.
 *
 * <p>Beyond RFC 8259 it takes {@code NaN}, {@code Infinity}, and true and false in any case.
 */
public final class JsonScanner {
  public static final int PADDING = 32;

  /** An error this near the limit may only be a token that the buffer has cut. */
  public static final int LOOKAHEAD = 16;

  /** In place of the position of a child, after the last. */
  public static final int CLOSED = -1;

  private static final int NOT_EMBEDDED = -1;

  private final Limits limits;
  private final int maxDepth;
  private final Unescaper unescaper;
  private final int anchor;
  private byte[] buffer = new byte[PADDING];
  private byte[] plain = buffer;
  private boolean takesShortCuts = true;
  private int position;
  private int limit;
  private int depth;
  private boolean multiline;

  private int textStart;
  private int textEnd;
  private boolean escaped;
  private boolean ascii;

  private long extensions;

  public JsonScanner(Limits limits) {
    this(limits, new Unescaper(), NOT_EMBEDDED);
  }

  private JsonScanner(Limits limits, Unescaper unescaper, int anchor) {
    this.limits = limits;
    this.maxDepth = limits.depth();
    this.unescaper = unescaper;
    this.anchor = anchor;
  }

  /** Takes a buffer that has {@link #PADDING} spare bytes after {@code length}. */
  public void reset(byte[] bytes, int length) {
    buffer = bytes;
    plain = takesShortCuts ? bytes : new byte[bytes.length];
    limit = length;
    bytes[length] = 0;
    restart(0);
  }

  /** Takes a copy of text that stands alone, in which line ends are white space. */
  public void load(byte[] text, int offset, int length) {
    byte[] copy = new byte[length + PADDING];
    System.arraycopy(text, offset, copy, 0, length);
    reset(copy, length);
    multiline = true;
  }

  /** Whether the whole buffer is one value. It leaves the scanner at the start. */
  public boolean holdsOneValue() {
    try {
      skipValue();
      return atEnd();
    } catch (SyntaxError e) {
      return false;
    } finally {
      restart(0);
    }
  }

  /** Moves past white space, and says whether nothing is left. */
  public boolean atEnd() {
    return peek() == 0 && position == limit;
  }

  /** Moves to the start of a record. */
  public void restart(int at) {
    position = at;
    depth = 0;
  }

  /** Says whether a line end is white space, or is the end of what a record may take up. */
  public void allowLineEnds(boolean allowed) {
    multiline = allowed;
  }

  /** Lets the space of unescaped strings be used again. */
  public void releaseTexts() {
    unescaper.release();
  }

  public byte[] buffer() {
    return buffer;
  }

  /**
   * The buffer as short cuts read it. Where one does not find what it expects, it must hand over to
   * the scanner.
   */
  public byte[] plain() {
    return plain;
  }

  /**
   * Shows short cuts only zeros from now on, so that tests can hold them against the general way.
   */
  public void forgoShortCuts() {
    takesShortCuts = false;
    plain = new byte[buffer.length];
  }

  public int position() {
    return position;
  }

  public int limit() {
    return limit;
  }

  /** Moves within the current array or object. */
  public void seek(int at) {
    position = at;
  }

  /** The place in the file's buffer that stands for a position, which may be inside a string. */
  public int placeOf(int at) {
    return anchor == NOT_EMBEDDED ? at : anchor;
  }

  public String excerptFrom(int start) {
    return Excerpt.of(buffer, start, position - start);
  }

  /** Moves past white space, and gives the next byte without taking it. */
  public byte peek() {
    byte next = buffer[position];
    return next > ' ' ? next : skipSpace();
  }

  private byte skipSpace() {
    byte next = buffer[position];
    while (PlainJson.isSpace(next, multiline)) {
      next = buffer[++position];
    }
    return next;
  }

  public void expect(char expected) {
    if (peek() != expected) {
      throw unexpected(position, "'" + expected + "'");
    }
    position++;
  }

  /** Takes the opening bracket that {@link #peek} gave, and says whether anything is inside. */
  public boolean open(char closer) {
    if (depth == maxDepth) {
      throw SyntaxError.pastLimit(position, limits.tooDeep());
    }
    position++;
    if (peek() == closer) {
      position++;
      return false;
    }
    depth++;
    return true;
  }

  /**
   * After a member or element, takes a comma or the closing bracket, and says whether more follow.
   */
  public boolean more(char closer) {
    byte next = peek();
    if (next == ',') {
      position++;
      return true;
    }
    if (next != closer) {
      throw unexpected(position, "',' or '" + closer + "'");
    }
    position++;
    depth--;
    return false;
  }

  /**
   * As {@link #more}, from a position. Gives that after the comma, or {@link #CLOSED} with the
   * scanner after the bracket.
   */
  public int nextChild(int at, char closer) {
    if (plain[at] == ',') {
      return PlainJson.afterMark(plain, at);
    }
    position = at;
    return more(closer) ? position : CLOSED;
  }

  /** As {@link #open}, with the answer of {@link #nextChild}. */
  public int firstChild(char closer) {
    return open(closer) ? position : CLOSED;
  }

  /** At an array, says whether it is empty or starts with an object. */
  public boolean atArrayOfObjects() {
    int start = position++;
    byte first = peek();
    position = start;
    return first == '{' || first == ']';
  }

  public void skipValue() {
    peek();
    position = afterValue(position);
  }

  /** Gives the end of the value at a position within the current array or object. */
  public int afterValue(int at) {
    int end = PlainJson.afterValue(plain, at, maxDepth - depth, multiline);
    if (end != PlainJson.NOT_PLAIN) {
      return end;
    }
    position = at;
    skipByTokens(peek());
    return position;
  }

  /** Takes what is beyond RFC 8259 too, and words what is wrong. */
  private void skipByTokens(byte first) {
    if (first == '"') {
      scanString();
    } else if (first == '{' || first == '[') {
      skipContainer(first == '{');
    } else if (startsNumber(first)) {
      skipNumber();
    } else {
      skipWord(first);
    }
  }

  private void skipContainer(boolean object) {
    char closer = object ? '}' : ']';
    if (open(closer)) {
      do {
        if (object) {
          requireKey();
          scanString();
          expect(':');
        }
        skipByTokens(peek());
      } while (more(closer));
    }
  }

  public void requireKey() {
    if (peek() != '"') {
      throw unexpected(position, "a key in double quotes");
    }
  }

  private void skipWord(byte first) {
    switch (first) {
      case 'n':
        takeWord("null", 0);
        break;
      case 't':
      case 'T':
        takeWord("true", 0x20);
        break;
      case 'f':
      case 'F':
        takeWord("false", 0x20);
        break;
      case 'N':
        takeWord("NaN", 0);
        break;
      case 'I':
        takeWord("Infinity", 0);
        break;
      default:
        throw unexpected(position, "a value");
    }
  }

  private void takeWord(String word, int caseBit) {
    for (int i = 0; i < word.length(); i++) {
      byte next = buffer[position + i];
      if ((next | caseBit) != word.charAt(i)) {
        throw unexpected(position + i, "the rest of " + word);
      }
      // The words of RFC 8259 have no capitals.
      extensions += next < 'a' ? 1 : 0;
    }
    position += word.length();
  }

  /** A count that grows with each word that is beyond RFC 8259. */
  public long extensions() {
    return extensions;
  }

  public static boolean startsNumber(byte first) {
    return isDigit(first) || first == '-';
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  private void skipNumber() {
    int first = buffer[position] == '-' ? position + 1 : position;
    position = first;
    if (buffer[first] == 'I') {
      skipWord(buffer[first]);
      return;
    }
    skipDigits();
    if (buffer[first] == '0' && position > first + 1) {
      throw new SyntaxError(first, "a number cannot start with a needless zero");
    }
    if (buffer[position] == '.') {
      position++;
      skipDigits();
    }
    if ((buffer[position] | 0x20) == 'e') {
      position += buffer[position + 1] == '-' || buffer[position + 1] == '+' ? 2 : 1;
      skipDigits();
    }
  }

  private void skipDigits() {
    if (!isDigit(buffer[position])) {
      throw unexpected(position, "a digit");
    }
    while (isDigit(buffer[position])) {
      position++;
    }
  }

  /** Takes the string that {@link #peek} found. {@link #text} then gives its content. */
  public void scanString() {
    byte[] bytes = buffer;
    int at = position + 1;
    long seen = 0;
    textStart = at;
    escaped = false;
    while (true) {
      long word = Words.get(bytes, at);
      long stops = PlainJson.stops(word);
      if (stops == 0) {
        seen |= word;
        at += 8;
        continue;
      }
      seen |= word & (stops ^ (stops - 1));
      at += Long.numberOfTrailingZeros(stops) >>> 3;
      if (bytes[at] == '"') {
        break;
      }
      escaped = true;
      at = afterEscape(at);
    }
    textEnd = at;
    position = at + 1;
    ascii = (seen & Words.HIGH_BITS) == 0;
  }

  private int afterEscape(int at) {
    int end = PlainJson.afterEscape(buffer, at);
    if (end >= 0) {
      return end;
    }
    int wrong = ~end;
    throw unexpected(
        wrong,
        wrong == at
            ? "the rest of a string"
            : wrong == at + 1 ? "one of \"\\/bfnrtu after a backslash" : "a hex digit");
  }

  /**
   * The array that holds the last string's content as UTF-8, from {@link #textStart}; null if the
   * content is not text. Call it once for a string. The bytes last until {@link #releaseTexts}.
   */
  public byte @Nullable [] text() {
    if (!ascii && !Utf8.isValid(buffer, textStart, textEnd - textStart)) {
      return null;
    }
    return escaped ? unescape() : buffer;
  }

  private byte[] unescape() {
    unescaper.unescape(buffer, textStart, textEnd);
    textStart = unescaper.start();
    textEnd = unescaper.end();
    return unescaper.array();
  }

  public int textStart() {
    return textStart;
  }

  public int textLength() {
    return textEnd - textStart;
  }

  /** Takes a key, but not its colon. Gives null if the key is not text. */
  public @Nullable String readKey() {
    requireKey();
    scanString();
    byte[] bytes = text();
    return bytes == null ? null : new String(bytes, textStart, textLength(), UTF_8);
  }

  /** A scanner at the array or object that the last string spells, or null if it spells none. */
  public @Nullable JsonScanner embedded() {
    int quote = textStart - 1;
    byte[] bytes = text();
    return bytes == null ? null : spelledBy(bytes, textStart, textLength(), placeOf(quote));
  }

  /** As {@link #embedded}, for any text. {@code place} stands for every position in it. */
  public @Nullable JsonScanner spelledBy(byte[] text, int offset, int length, int place) {
    int end = offset + length;
    int start = offset + Utf8.bomLength(text, offset, end);
    int at = start;
    while (at < end && Character.isWhitespace(text[at] & 0xff)) {
      at++;
    }
    if (at == end || (text[at] != '{' && text[at] != '[')) {
      return null;
    }
    JsonScanner inner = new JsonScanner(limits, unescaper, place);
    inner.takesShortCuts = takesShortCuts;
    inner.load(text, start, end - start);
    return inner.holdsOneValue() ? inner : null;
  }

  public SyntaxError unexpected(int at, String expected) {
    int found = buffer[at] & 0xff;
    String what =
        at >= limit
            ? "the end of the input"
            : found == '\n' || found == '\r'
                ? "the end of the line"
                : found >= ' ' && found < 0x7f
                    ? "'" + (char) found + "'"
                    : String.format("byte 0x%02x", found);
    return new SyntaxError(at, "expected " + expected + " but found " + what);
  }
}
