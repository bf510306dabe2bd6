package io.propolis.json.frame;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.propolis.core.DataException;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.SyntaxError;
import io.propolis.core.table.TableProperties;
import io.propolis.json.option.JsonOptions;
import io.propolis.json.option.Layout;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells by a file's head how its records lie, so that all its splits agree. It refuses a file that
 * is not JSON at all, of which a tolerant policy would drop every line.
 */
final class LayoutDetector {
  private static final int BINARY_SAMPLE = 512;
  private static final int TEXT_SAMPLE = 1 << 14;

  private final InputWindow window;
  private final JsonScanner in;
  private final JsonOptions options;
  private int first;

  private LayoutDetector(InputWindow window, JsonOptions options) {
    this.window = window;
    this.in = window.scanner();
    this.options = options;
  }

  /** Drops nothing from the window but blank lines before the first value. */
  static Arrangement detect(InputWindow window, JsonOptions options) throws IOException {
    LayoutDetector detector = new LayoutDetector(window, options);
    while (true) {
      try {
        return detector.decide();
      } catch (SyntaxError needsMore) {
        window.advance(options.nullsEmptyLines() ? 0 : detector.startOfFirstLine());
      }
    }
  }

  private int startOfFirstLine() {
    int at = first;
    while (at > 0 && !Lines.isEnd(in.buffer()[at - 1])) {
      at--;
    }
    return at;
  }

  private Arrangement decide() {
    in.allowLineEnds(true);
    in.restart(Lines.isBomAt(in.buffer(), 0) ? Lines.BOM_LENGTH : 0);
    byte start = in.peek();
    first = in.position();
    window.require(first + Lines.BOM_LENGTH);
    Layout layout = options.layout();
    if (start == '[' && layout != Layout.LINES && options.rows().isEmpty()) {
      Arrangement array = ofArray();
      if (array != null) {
        return array;
      }
    }
    if (layout != Layout.AUTO) {
      refuseOtherFormats();
      return layout == Layout.LINES ? Arrangement.LINES : Arrangement.DOCUMENT;
    }
    if (first == in.limit() || start == Lines.SEPARATOR) {
      return Arrangement.LINES;
    }
    try {
      skipRecord();
      return Lines.nextEnd(in.buffer(), first, in.position()) == Lines.NOT_FOUND
          ? Arrangement.LINES
          : Arrangement.DOCUMENT;
    } catch (SyntaxError error) {
      if (error.isPastLimit()) {
        throw new DataException(window.locate(error.position()) + ": " + error.problem());
      }
      if (window.mayHaveCut(error)) {
        throw error;
      }
      return afterMalformedStart(error);
    }
  }

  /** Gives null for an array that may be a row by position. */
  private @Nullable Arrangement ofArray() {
    if (in.atArrayOfObjects()) {
      return Arrangement.DOCUMENT;
    }
    LookAhead ahead = new LookAhead(window);
    LookAhead.Answer records = ahead.holdsOnlyRecords(first);
    if (records == LookAhead.Answer.MALFORMED) {
      // No row by position has its opening bracket on a line of its own, and lines after it.
      return Lines.isEnd(in.buffer()[Lines.skipSpaces(in.buffer(), first + 1)])
          ? Arrangement.ONE_ARRAY
          : null;
    }
    if (records != LookAhead.Answer.YES) {
      return records == LookAhead.Answer.TOO_FAR ? Arrangement.ONE_ARRAY : null;
    }
    in.restart(ahead.reached());
    in.peek();
    window.require(in.position());
    boolean alone = in.position() == in.limit();
    in.restart(first);
    return alone ? Arrangement.ONE_ARRAY : null;
  }

  /** The file is lines if a whole record on one line comes next. */
  private Arrangement afterMalformedStart(SyntaxError cause) {
    refuseOtherFormats();
    int indent = first - startOfFirstLine();
    in.allowLineEnds(false);
    BadRecord bad =
        new BadRecord(
            window,
            first,
            cause.position(),
            Lines.isBomAt(in.buffer(), 0) && startOfFirstLine() == 0
                ? indent - Lines.BOM_LENGTH
                : indent,
            "",
            (byte) 0);
    int next = bad.end();
    while (Lines.isBlank(in.buffer()[next])
        || in.buffer()[next] == ','
        || in.buffer()[next] == Lines.SEPARATOR) {
      next++;
    }
    in.restart(next);
    try {
      skipRecord();
      return Arrangement.LINES;
    } catch (SyntaxError error) {
      if (window.mayHaveCut(error)) {
        throw error;
      }
    }
    throw new DataException(
        window.locate(cause.position())
            + ": the file starts with a malformed record: "
            + cause.problem()
            + ". If it has a record on each line, set '"
            + TableProperties.LAYOUT
            + "'='lines' so that "
            + TableProperties.MALFORMED
            + " applies");
  }

  private void skipRecord() {
    if (!Lines.startsRecord(in.peek())) {
      throw in.unexpected(in.position(), "a record");
    }
    in.skipValue();
  }

  private void refuseOtherFormats() {
    byte[] bytes = in.buffer();
    window.require(first + 4);
    boolean wide =
        first + 4 <= in.limit()
            && ((bytes[first] != 0
                    && bytes[first + 1] == 0
                    && bytes[first + 3] == 0
                    && bytes[first + 2] != 0)
                || (bytes[first] == 0 && bytes[first + 2] == 0 && bytes[first + 1] != 0));
    if (wide) {
      throw notJson(
          "it looks like UTF-16 with no byte order mark. If it is, set " + JsonOptions.ENCODING);
    }
    if (first < in.limit() && !startsLikeRecord(first)) {
      refuseBinary();
      refuseOtherText();
    }
  }

  private void refuseBinary() {
    window.require(first + BINARY_SAMPLE);
    int controls = 0;
    int end = Math.min(in.limit(), first + BINARY_SAMPLE);
    for (int at = first; at < end; at++) {
      byte next = in.buffer()[at];
      controls += next > 0 && next < 0x1b && !Lines.isBlank(next) ? 1 : 0;
    }
    if (controls > 1 + (end - first) / 50) {
      throw notJson(
          "it is binary. If it is compressed, no installed codec knows its name or its start");
    }
  }

  private void refuseOtherText() {
    int lines = 0;
    boolean atLineStart = true;
    for (int at = first; at < first + LookAhead.MAX_BYTES; at++) {
      window.require(at + 4);
      byte next = in.buffer()[at];
      if (at == in.limit()) {
        break;
      }
      if (atLineStart && startsLikeRecord(at)) {
        return;
      }
      boolean filler = Lines.isBlank(next) || next == 0;
      lines += atLineStart && !filler ? 1 : 0;
      atLineStart = Lines.isEnd(next) || (atLineStart && filler);
    }
    String head =
        new String(in.buffer(), first, Math.min(in.limit() - first, TEXT_SAMPLE), ISO_8859_1);
    if (head.startsWith("<")) {
      throw notJson("it looks like XML or HTML");
    }
    if (lines > 1) {
      throw notJson(
          isDelimited(head)
              ? "it looks like CSV"
              : "no line at its head starts with a record. It may be CSV or plain text");
    }
  }

  /** Whether the first two lines have as many of one separator, outside quotes. */
  private static boolean isDelimited(String head) {
    String[] rows = head.replaceAll("\"[^\"]*\"", "").split("[\r\n]+", 3);
    return rows.length > 1
        && Stream.of(",", ";", "\t", "\\|")
            .anyMatch(
                mark -> {
                  int fields = rows[0].split(mark, -1).length;
                  return fields > 1 && fields == rows[1].split(mark, -1).length;
                });
  }

  private boolean startsLikeRecord(int at) {
    return Lines.opens(in.buffer()[at])
        || new String(in.buffer(), at, Math.min(4, in.limit() - at), ISO_8859_1).equals("null");
  }

  private DataException notJson(String why) {
    return new DataException(window.locate(first) + ": the file is not JSON: " + why);
  }
}
