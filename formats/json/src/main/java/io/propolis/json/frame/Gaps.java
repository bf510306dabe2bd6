package io.propolis.json.frame;

/**
 * Follows what lies between top-level values: blanks, commas, separators and byte order marks. It
 * knows the indentation of the current line, and where the split ends.
 */
final class Gaps {
  private final InputWindow window;
  private final long splitEnd;
  private int indent;
  private boolean inIndent = true;
  private boolean afterCarriageReturn;
  private byte last;
  private long lastOffset;

  /** The split owns the {@linkplain Lines seams} whose closing bracket is before its end. */
  Gaps(InputWindow window, long splitEnd) {
    this.window = window;
    this.splitEnd = splitEnd;
  }

  /** Takes one blank, and says whether it ends a line that had nothing else. */
  boolean passBlank(byte blank) {
    boolean endsBlankLine =
        inIndent && Lines.isEnd(blank) && !(afterCarriageReturn && blank == '\n');
    afterCarriageReturn = blank == '\r';
    indent = Lines.isEnd(blank) ? 0 : inIndent ? indent + 1 : indent;
    inIndent |= Lines.isEnd(blank);
    return endsBlankLine;
  }

  /** Takes a line feed, if it comes right after text and within the split. */
  boolean passLineEnd() {
    if (inIndent || isPastSplit()) {
      return false;
    }
    inIndent = true;
    indent = 0;
    return true;
  }

  /** Takes text that ends before this position. */
  void passText(int end) {
    last = window.scanner().buffer()[end - 1];
    lastOffset = window.offsetOf(end - 1);
    inIndent = false;
    afterCarriageReturn = false;
  }

  /** A byte order mark is no part of its line. */
  void passMark() {
    last = 0;
  }

  int indent() {
    return indent;
  }

  /** The last byte that was not blank. */
  byte last() {
    return last;
  }

  boolean isSeamBefore(byte next) {
    return inIndent && indent == 0 && Lines.closes(last) && Lines.opens(next);
  }

  boolean endsSplitBefore(byte next) {
    return isPastSplit() && isSeamBefore(next);
  }

  boolean isPastSplit() {
    return lastOffset >= splitEnd;
  }
}
