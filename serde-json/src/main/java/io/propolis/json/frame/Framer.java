package io.propolis.json.frame;

import io.propolis.core.table.PathStep;
import io.propolis.core.table.TableProperties;
import io.propolis.json.option.JsonOptions;
import io.propolis.json.scan.JsonScanner;
import io.propolis.json.scan.SyntaxError;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks from one record to the next, through top-level arrays and along {@code propolis.rows}.
 *
 * <p>It goes a token at a time, so what surrounds the records can be of any size. Its state changes
 * only together with its checkpoint: when a step runs off the window, the step can be tried again.
 */
final class Framer {
  enum Found {
    RECORD,
    NOT_A_RECORD,
    END
  }

  /** In place of a step's number, for a value that is not on the way to any record. */
  private static final int OFF_PATH = -1;

  /** An array or object that the framer is inside. */
  private static final class Level {
    final boolean object;
    final int step;
    long children;

    Level(boolean object, int step) {
      this.object = object;
      this.step = step;
    }
  }

  private final InputWindow window;
  private final JsonScanner in;
  private final JsonOptions options;
  private final List<PathStep> path;
  private final boolean lines;
  private final long splitEnd;
  private final Deque<Level> levels = new ArrayDeque<>();

  private int checkpoint;
  private int valueStart;
  private boolean atLineStart = true;
  private boolean atValue;

  /** How many steps of the path lead to the value at the checkpoint. */
  private int step;

  /** Whether the path has led to anything in the current document, be it only an empty list. */
  private boolean pathFound;

  private String problem = "";

  /**
   * In the lines layout, it stops at the first group of lines that starts after {@code splitEnd}.
   */
  Framer(InputWindow window, JsonOptions options, boolean lines, long splitEnd) {
    this.window = window;
    this.in = window.scanner();
    this.options = options;
    this.path = options.rows();
    this.lines = lines;
    this.splitEnd = splitEnd;
    in.allowLineEnds(!lines);
  }

  int checkpoint() {
    return checkpoint;
  }

  /** Where the last value that was not a record starts. It ends at the checkpoint. */
  int valueStart() {
    return valueStart;
  }

  /** Why the last value was not a record. */
  String problem() {
    return problem;
  }

  void refill() throws IOException {
    window.advance(checkpoint);
    checkpoint = 0;
  }

  /** Moves from the middle of a file to the first group of lines that the split owns. */
  void skipToNextGroup() throws IOException {
    while (true) {
      int group = Lines.nextGroup(in.buffer(), checkpoint, in.limit());
      if (group != Lines.NOT_FOUND || window.ended()) {
        resumeAtGroup(group == Lines.NOT_FOUND ? in.limit() : group);
        return;
      }
      checkpoint = Math.max(0, in.limit() - 1);
      if (window.offsetOf(checkpoint) > splitEnd) {
        // Whatever comes next belongs to another split.
        window.cutOff();
      } else {
        refill();
      }
    }
  }

  /** Abandons whatever the framer was inside. */
  void resumeAtGroup(int position) {
    levels.clear();
    checkpoint = position;
    atLineStart = true;
    atValue = false;
  }

  /** Says that the scanner has taken the value at the checkpoint. */
  void valueTaken() {
    checkpoint = in.position();
    atValue = false;
  }

  /** Leaves the scanner at a record, which the caller takes, or after a value that is none. */
  Found next() {
    while (true) {
      in.restart(checkpoint);
      if (!atValue && levels.isEmpty()) {
        if (!findDocument()) {
          return Found.END;
        }
      } else if (!atValue && !findChild(levels.getLast())) {
        levels.removeLast();
        valueTaken();
        valueStart = checkpoint;
        if (levels.isEmpty() && !pathFound) {
          return notARecord("the document that ends here has nothing at " + TableProperties.ROWS);
        }
        continue;
      }
      Found found = visitValue();
      if (found != null) {
        return found;
      }
    }
  }

  private boolean findDocument() {
    byte[] bytes = in.buffer();
    for (; ; checkpoint++) {
      byte next = bytes[checkpoint];
      if (Lines.isBlank(next)) {
        atLineStart = Lines.isEnd(next);
        continue;
      }
      requireInWindow(checkpoint + Lines.BOM_LENGTH);
      if (checkpoint == in.limit() || (atLineStart && window.offsetOf(checkpoint) > splitEnd)) {
        return false;
      }
      atLineStart = false;
      // Files that were joined end to end have a byte order mark each.
      if (Lines.isBomAt(bytes, checkpoint)) {
        checkpoint += Lines.BOM_LENGTH - 1;
      } else if (next != ',') {
        in.restart(checkpoint);
        pathFound = false;
        arriveAtValue(0);
        return true;
      }
    }
  }

  /** Gives false at the level's closing bracket. */
  private boolean findChild(Level level) {
    char closer = level.object ? '}' : ']';
    boolean onPath = level.step != OFF_PATH;
    if (in.peek() == closer) {
      in.expect(closer);
      pathFound |=
          onPath
              && level.children == 0
              && (level.step == path.size() || !level.object || path.get(level.step).isWildcard());
      return false;
    }
    requireInWindow(in.position());
    if (level.children > 0) {
      if (in.peek() != ',') {
        throw in.unexpected(in.position(), "',' or '" + closer + "'");
      }
      in.expect(',');
    }
    boolean taken =
        onPath && level.step < path.size() && path.get(level.step).takesIndex(level.children);
    if (level.object) {
      String key = in.readKey();
      in.expect(':');
      taken =
          onPath && path.get(level.step).takesKey(key == null ? "\0" : key, options.ignoresCase());
    }
    level.children++;
    arriveAtValue(level.step == path.size() ? level.step : taken ? level.step + 1 : OFF_PATH);
    return true;
  }

  private void arriveAtValue(int steps) {
    step = steps;
    atValue = true;
    checkpoint = in.position();
  }

  /** Gives null if the value was entered or passed over. */
  private @Nullable Found visitValue() {
    byte first = in.peek();
    checkpoint = in.position();
    valueStart = checkpoint;
    boolean container = first == '{' || first == '[';
    if (container && step == path.size() && (first == '{' || !in.atArrayOfObjects())) {
      pathFound = true;
      return Found.RECORD;
    }
    if (!container) {
      return visitScalar(first);
    }
    boolean fits =
        step == OFF_PATH || step == path.size() || path.get(step).intoObject() == (first == '{');
    if (levels.size() == options.table().limits().depth()) {
      throw SyntaxError.pastLimit(checkpoint, options.table().limits().tooDeep());
    }
    levels.addLast(new Level(first == '{', fits ? step : OFF_PATH));
    in.seek(checkpoint + 1);
    valueTaken();
    return fits
        ? null
        : notARecord(
            TableProperties.ROWS + " expects an " + (first == '{' ? "array" : "object") + " here");
  }

  private @Nullable Found visitScalar(byte first) {
    if (lines && levels.isEmpty()) {
      throw in.unexpected(checkpoint, "a record");
    }
    in.skipValue();
    // The window may have cut a number short.
    requireInWindow(in.position() + 1);
    valueTaken();
    if (step == OFF_PATH) {
      return null;
    }
    if (first == 'n' && !levels.isEmpty() && levels.getLast().object) {
      pathFound = true;
      return null;
    }
    return notARecord("expected an object or array but found a bare value");
  }

  private Found notARecord(String why) {
    pathFound = true;
    problem = why;
    return Found.NOT_A_RECORD;
  }

  private void requireInWindow(int position) {
    if (position >= in.limit() && !window.ended()) {
      throw new SyntaxError(in.limit(), "the window ends");
    }
  }
}
