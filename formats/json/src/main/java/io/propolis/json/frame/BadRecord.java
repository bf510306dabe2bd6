package io.propolis.json.frame;

/**
 * Finds where a record ends, in the lines layout, that does not parse on its own line. It follows
 * brackets and indentation, so that the record takes none of its neighbours with it and none of its
 * parts is left to pass for a record. It never crosses a {@linkplain Lines seam}.
 */
final class BadRecord {
  private final InputWindow window;
  private final byte[] bytes;
  private final int limit;
  private final int start;
  private final int error;
  private final int indent;
  private final StringBuilder open;
  private final byte before;

  /** After the last byte so far that is not blank. */
  private int last;

  private boolean spansLines;
  private boolean closed;
  private boolean closedOnLaterLine;

  /** Whether a later line starts with a key, as when a record is pretty-printed. */
  private boolean hasMemberLines;

  private int end;

  /**
   * Takes the indentation of the record's first line, the brackets that are open at its start, and
   * the last byte before it that is not blank.
   */
  BadRecord(InputWindow window, int start, int error, int indent, String open, byte before) {
    this.before = before;
    this.window = window;
    this.bytes = window.scanner().buffer();
    this.limit = window.scanner().limit();
    this.start = start;
    this.error = error;
    this.indent = indent;
    this.open = new StringBuilder(open);
    this.last = start;
    if (bytes[start] == 0 && open.isEmpty()) {
      end = afterZeros(start);
      return;
    }
    int stop = walk();
    boolean cut = this.open.length() > 0 && !closed;
    end =
        !cut || (before == Lines.SEPARATOR && bytes[stop] == Lines.SEPARATOR)
            ? last
            : endOfCut(stop);
    if (cut && open.isEmpty()) {
      end = Math.min(end, recordAtCut());
    }
  }

  int end() {
    return end;
  }

  /** Whether its brackets close on a later line, so that it may be sound after all. */
  boolean mayBeSound() {
    return closedOnLaterLine;
  }

  /** A crash leaves zeros where the data was to go. */
  private int afterZeros(int from) {
    int at = from;
    while (at < limit && bytes[at] == 0) {
      at++;
    }
    window.require(at);
    return at;
  }

  /** Gives the place of the first thing that cannot belong to the record. */
  private int walk() {
    for (int at = start; ; ) {
      window.require(at);
      byte next = bytes[at];
      if (at == limit
          || (next == Lines.SEPARATOR && (at > start || open.length() > 0))
          || open.length() > window.maxDepth()) {
        return at;
      }
      if (Lines.isEnd(next)) {
        at = nextLine(at);
        if (at == limit || !belongs(at)) {
          return at;
        }
        spansLines = true;
        hasMemberLines |= bytes[at] == '"';
      } else if (Lines.isBlank(next)) {
        at++;
      } else {
        at = next == '"' ? afterString(at) : at + 1;
        last = at;
        if (next == '{' || next == '[') {
          open.append((char) next);
        } else if (Lines.closes(next)
            && close(next)
            && at > error
            && !hasMemberLines
            && neighbourFollows(next, at)) {
          return at;
        }
      }
    }
  }

  /** A string ends with its line at the latest. */
  private int afterString(int quote) {
    int at = quote + 1;
    int content = at;
    for (boolean escaped = false;
        at < limit && !Lines.isEnd(bytes[at]) && bytes[at] != Lines.SEPARATOR;
        at++) {
      if (bytes[at] == '"' && !escaped) {
        return at + 1;
      }
      escaped = bytes[at] == '\\' && !escaped;
      content = Lines.isBlank(bytes[at]) ? content : at + 1;
    }
    window.require(at);
    return content;
  }

  /** Closes the bracket's partner and all inside it, and says whether none is open then. */
  private boolean close(byte closer) {
    int partner = open.lastIndexOf(closer == '}' ? "{" : "[");
    open.setLength(partner < 0 ? open.length() : partner);
    if (open.length() == 0 && !closed) {
      closed = true;
      closedOnLaterLine = spansLines;
    }
    return open.length() == 0;
  }

  private boolean neighbourFollows(byte closer, int from) {
    int at = Lines.skipSpaces(bytes, from);
    at = bytes[at] == ',' ? Lines.skipSpaces(bytes, at + 1) : at;
    window.require(at);
    return bytes[at] == (closer == '}' ? '{' : '[');
  }

  private int nextLine(int lineEnd) {
    int at = lineEnd;
    while (Lines.isBlank(bytes[at])) {
      at++;
    }
    window.require(at);
    return at;
  }

  private int indentAt(int text) {
    int at = text;
    while (at > start && (bytes[at - 1] == ' ' || bytes[at - 1] == '\t')) {
      at--;
    }
    return text - at;
  }

  /** Whether the line whose text starts here can be more of the record. */
  private boolean belongs(int line) {
    boolean deeper = indentAt(line) > indent;
    boolean opens = Lines.opens(bytes[line]);
    if (deeper && hasMemberLines) {
      return true;
    }
    if (open.length() == 0 || closed) {
      return deeper ? !opens || open.length() > 0 : spansLines && Lines.closes(bytes[line]);
    }
    boolean inArray = open.charAt(open.length() - 1) == '[';
    byte previous = last > start ? bytes[last - 1] : before;
    boolean valueIsDue = previous == ':' || previous == '[' || (previous == ',' && inArray);
    return !opens || valueIsDue || (deeper && inArray);
  }

  /** A record whose brackets never close keeps only the lines that are plainly its own. */
  private int endOfCut(int stop) {
    boolean stopsAtLine = !hasMemberLines && stop < limit && Lines.opens(bytes[stop]);
    int neighbourIndent = stopsAtLine ? Math.max(indent, indentAt(stop)) : indent;
    int kept = start;
    for (int at = start; at < last; ) {
      if (!Lines.isEnd(bytes[at])) {
        kept = Lines.isBlank(bytes[at++]) ? kept : at;
        continue;
      }
      at = nextLine(at);
      if (indentAt(at) <= neighbourIndent && !Lines.closes(bytes[at])) {
        // With its keys not indented, nothing tells a record's parts from its neighbours.
        return bytes[at] == '"' ? last : kept;
      }
    }
    return last;
  }

  /** Where a writer went on with a new record, in the middle of the line of one that was cut. */
  private int recordAtCut() {
    int at = error < limit && bytes[error] == 0 ? afterZeros(error) : error;
    if (bytes[at] != '{' && at > start + 1 && bytes[at - 1] == '"') {
      // The cut was in a string, which the new record's first quote has closed.
      at -= 2;
      while (at > start && bytes[at] == ' ') {
        at--;
      }
    }
    boolean found =
        at > start
            && at < end
            && bytes[at] == '{'
            && Lines.nextEnd(bytes, start, at) == Lines.NOT_FOUND
            && new LookAhead(window).isWholeRecord(at);
    return found ? at : end;
  }

  /**
   * In an array or object of which one child is bad: the comma or closing bracket after that child,
   * if it comes before {@code end}.
   */
  static int endOfChild(byte[] bytes, int from, int end, char closer) {
    int depth = 0;
    boolean inString = false;
    for (int at = from; at < end; at++) {
      byte next = bytes[at];
      if (inString) {
        inString = next != '"' && !Lines.isEnd(next);
        at += next == '\\' ? 1 : 0;
      } else if (depth == 0 && (next == ',' || Lines.closes(next))) {
        return next == ',' || next == closer ? at : Lines.NOT_FOUND;
      } else {
        inString = next == '"';
        depth += next == '{' || next == '[' ? 1 : Lines.closes(next) ? -1 : 0;
      }
    }
    return Lines.NOT_FOUND;
  }
}
