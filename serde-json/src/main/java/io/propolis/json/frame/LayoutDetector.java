package io.propolis.json.frame;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.propolis.core.DataException;
import io.propolis.core.table.TableProperties;
import io.propolis.json.option.JsonOptions;
import io.propolis.json.option.Layout;
import io.propolis.json.scan.JsonScanner;
import io.propolis.json.scan.SyntaxError;
import java.io.IOException;

/** Tells lines from a document by a file's head, so that all splits of the file agree. */
final class LayoutDetector {
  private final InputWindow window;
  private final JsonScanner in;

  private LayoutDetector(InputWindow window) {
    this.window = window;
    this.in = window.scanner();
  }

  /** Drops nothing from the window but blanks before the first value. */
  static Layout detect(InputWindow window) throws IOException {
    LayoutDetector detector = new LayoutDetector(window);
    while (true) {
      int first = detector.firstValue();
      Layout layout = detector.decide(first);
      if (layout != Layout.AUTO) {
        return layout;
      }
      // One blank stays, as it says whether the value is indented.
      window.advance(first > 0 && Lines.isBlank(detector.in.buffer()[first - 1]) ? first - 1 : 0);
    }
  }

  private int firstValue() {
    in.allowLineEnds(true);
    in.restart(Lines.isBomAt(in.buffer(), 0) ? Lines.BOM_LENGTH : 0);
    in.peek();
    return in.position();
  }

  /** Gives {@code AUTO} if it takes more of the file to decide. */
  private Layout decide(int first) {
    if (first == in.limit()) {
      return window.ended() ? Layout.LINES : Layout.AUTO;
    }
    if (in.peek() == '[' && in.atArrayOfObjects()) {
      return Layout.DOCUMENT;
    }
    try {
      skipRecord();
      return Lines.nextEnd(in.buffer(), first, in.position()) == Lines.NOT_FOUND
          ? Layout.LINES
          : Layout.DOCUMENT;
    } catch (SyntaxError error) {
      if (error.isPastLimit()) {
        throw new DataException(window.locate(error.position()) + ": " + error.problem());
      }
      return window.mayHaveCut(error) ? Layout.AUTO : afterMalformedStart(first, error);
    }
  }

  private Layout afterMalformedStart(int first, SyntaxError cause) {
    int lineEnd = Lines.nextEnd(in.buffer(), first, in.limit());
    in.restart(lineEnd == Lines.NOT_FOUND ? in.limit() : lineEnd);
    in.peek();
    int next = in.position();
    in.allowLineEnds(false);
    try {
      skipRecord();
      if (Lines.isEnd(in.buffer()[next - 1])) {
        return Layout.LINES;
      }
    } catch (SyntaxError error) {
      if (window.mayHaveCut(error)) {
        return Layout.AUTO;
      }
    }
    throw new DataException(
        window.locate(cause.position())
            + ": the file starts with a malformed record: "
            + cause.problem()
            + ". "
            + likelyCause(first)
            + "If it has a record on each line, set '"
            + TableProperties.LAYOUT
            + "'='lines' so that "
            + TableProperties.MALFORMED
            + " applies");
  }

  private void skipRecord() {
    if (in.peek() != '{' && in.peek() != '[') {
      throw in.unexpected(in.position(), "a record");
    }
    in.skipValue();
  }

  private String likelyCause(int first) {
    String head = new String(in.buffer(), first, Math.min(4, in.limit() - first), ISO_8859_1);
    if (head.startsWith("\u001f\u008b")) {
      return "It looks like gzip, which needs a name that ends in .gz. ";
    }
    if (head.startsWith("Obj\u0001")
        || head.startsWith("PAR1")
        || head.startsWith("ORC")
        || head.startsWith("PK\u0003")) {
      return "It looks like another format than JSON. ";
    }
    return head.indexOf(0) >= 0
        ? "If it is UTF-16 with no byte order mark, set " + JsonOptions.ENCODING + ". "
        : "";
  }
}
