package io.propolis.json.frame;

import static java.util.stream.Collectors.joining;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.SyntaxError;
import io.propolis.core.path.KeyMatch;
import io.propolis.core.path.KeyMatcher;
import io.propolis.core.path.PathStep;
import io.propolis.core.table.TableProperties;
import io.propolis.json.option.JsonOptions;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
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
    BLANK_LINE,
    NOT_A_RECORD,
    END
  }

  /** In place of a step's number, for a value that is not on the way to any record. */
  private static final int OFF_PATH = -1;

  private static final int NO_RANK = -1;

  /** An array or object that the framer is inside. */
  private static final class Level {
    final boolean object;
    final int step;
    long children;
    boolean needsComma;

    /** That of the key which the path has followed. */
    int rank = NO_RANK;

    Level(boolean object, int step) {
      this.object = object;
      this.step = step;
    }

    char closer() {
      return object ? '}' : ']';
    }
  }

  private final InputWindow window;
  private final JsonScanner in;
  private final JsonOptions options;
  private final List<PathStep> path;
  private final List<@Nullable KeyMatcher> keys = new ArrayList<>();
  private final Arrangement arrangement;
  private final boolean lines;
  private final boolean recordsAreLines;
  private final Gaps gaps;
  private final LookAhead ahead;
  private final Deque<Level> levels = new ArrayDeque<>();
  private int checkpoint;
  private int valueStart;
  private boolean atValue;
  private boolean hadDocument;

  /** How many steps of the path lead to the value at the checkpoint. */
  private int step;

  /** Whether the path has led to anything in the current document, be it only an empty list. */
  private boolean pathFound;

  private String problem = "";
  private boolean leftValues;

  /** In the lines layout, whether the current top-level value is known to go on past its line. */
  private boolean spansLines;

  /** The file offset up to which records that follow commas are known to be no parts of another. */
  private long wholeUntil;

  /** The file offset at which the current top-level value ends, if a fault in it has shown that. */
  private long damagedUntil;

  Framer(InputWindow window, JsonOptions options, Arrangement arrangement, long splitEnd) {
    this.window = window;
    this.in = window.scanner();
    this.options = options;
    this.path = options.rows();
    this.arrangement = arrangement;
    this.lines = arrangement == Arrangement.LINES;
    this.recordsAreLines = lines && path.isEmpty();
    this.gaps = new Gaps(window, splitEnd);
    this.ahead = new LookAhead(window);
    for (PathStep next : path) {
      keys.add(
          next.intoObject() && !next.isWildcard()
              ? KeyMatcher.of(next.key(), options.table().keys())
              : null);
    }
    in.allowLineEnds(!lines);
  }

  boolean readsLines() {
    return lines;
  }

  /** Whether the documents so far have held anything beside the way to their records. */
  boolean hasLeftValues() {
    return leftValues;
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

  /** Moves from the middle of a file to the first seam, and says whether the split owns one. */
  boolean skipToSeam() throws IOException {
    while (!gaps.isPastSplit()) {
      byte next = in.buffer()[checkpoint];
      if (checkpoint == in.limit()) {
        if (window.ended()) {
          return false;
        }
        refill();
      } else if (gaps.isSeamBefore(next)) {
        return true;
      } else if (Lines.isBlank(next)) {
        gaps.passBlank(next);
        checkpoint++;
      } else {
        gaps.passText(++checkpoint);
      }
    }
    return false;
  }

  /** Says that the scanner has taken the record. Throws if that proves to be a part of another. */
  void recordTaken() {
    int end = in.position();
    if (lines
        && in.buffer()[end] != '\n'
        && levels.isEmpty()
        && window.offsetOf(end) > wholeUntil) {
      in.allowLineEnds(false);
      LookAhead.Answer part = ahead.goesOnAsPart(end, in.buffer()[checkpoint] == 'n');
      if (part == LookAhead.Answer.YES) {
        throw in.unexpected(ahead.reached(), "another record or the end of the line");
      }
      in.allowLineEnds(spansLines);
      wholeUntil = window.offsetOf(Math.min(ahead.reached(), end + LookAhead.MAX_BYTES));
    }
    valueTaken();
  }

  private void valueTaken() {
    moveTo(in.position());
    atValue = false;
  }

  /** Takes a position after text. */
  private void moveTo(int position) {
    if (position > checkpoint) {
      gaps.passText(position);
    }
    checkpoint = position;
  }

  /**
   * After an error in the lines layout, moves past what is malformed. Gives false, and stays, if
   * the value only goes on past its line and is to be tried again.
   */
  boolean passOver(SyntaxError error) {
    int end = (int) (damagedUntil - window.offsetOf(0));
    if (levels.isEmpty() || damagedUntil <= window.offsetOf(checkpoint)) {
      String open = levels.stream().map(level -> level.object ? "{" : "[").collect(joining());
      in.allowLineEnds(false);
      BadRecord bad =
          new BadRecord(window, checkpoint, error.position(), gaps.indent(), open, gaps.last());
      boolean retry = bad.mayBeSound() && !spansLines;
      spansLines |= retry;
      if (retry) {
        return false;
      }
      end = bad.end();
      damagedUntil = window.offsetOf(end);
    }
    if (levels.isEmpty() || !passOverChild(levels.getLast(), end)) {
      levels.clear();
      moveTo(end);
    }
    atValue = false;
    return true;
  }

  /** Gives false if the level's later children cannot be found. */
  private boolean passOverChild(Level level, int end) {
    int next = checkpoint;
    while (next < end && Lines.isBlank(in.buffer()[next])) {
      next++;
    }
    if (!atValue && next < end && !level.object && in.buffer()[next] == '{') {
      level.needsComma = false;
      return true;
    }
    int from = !atValue && in.buffer()[next] == ',' ? next + 1 : next;
    int childEnd = BadRecord.endOfChild(in.buffer(), from, end, level.closer());
    if (childEnd != Lines.NOT_FOUND) {
      level.needsComma = true;
      pathFound = true;
      moveTo(childEnd);
    }
    return childEnd != Lines.NOT_FOUND;
  }

  /** Leaves the scanner at a record, which the caller takes, or after a value that is none. */
  Found next() {
    if (takeLineEnd()) {
      return Found.RECORD;
    }
    while (true) {
      in.allowLineEnds(!lines || spansLines);
      in.restart(checkpoint);
      Found found =
          atValue ? visitValue() : levels.isEmpty() ? findDocument() : findChild(levels.getLast());
      if (found != null) {
        return found;
      }
    }
  }

  /** The short cut from one line's object to the next. */
  private boolean takeLineEnd() {
    byte[] plain = in.plain();
    if (!recordsAreLines
        || atValue
        || plain[checkpoint] != '\n'
        || plain[checkpoint + 1] != '{'
        || !levels.isEmpty()
        || !gaps.passLineEnd()) {
      return false;
    }
    valueStart = ++checkpoint;
    startDocument();
    pathFound = true;
    in.allowLineEnds(false);
    in.restart(checkpoint);
    return true;
  }

  /** Gives null at a value. */
  private @Nullable Found findDocument() {
    byte[] bytes = in.buffer();
    while (true) {
      byte next = bytes[checkpoint];
      if (Lines.isBlank(next)) {
        checkpoint++;
        if (gaps.passBlank(next) && lines && options.nullsEmptyLines()) {
          return Found.BLANK_LINE;
        }
        continue;
      }
      window.require(checkpoint + Lines.BOM_LENGTH);
      if (checkpoint == in.limit() || gaps.endsSplitBefore(next)) {
        return Found.END;
      }
      // Files that were joined end to end have a byte order mark each.
      if (Lines.isBomAt(bytes, checkpoint)) {
        gaps.passMark();
        checkpoint += Lines.BOM_LENGTH;
      } else if (next == ',' || next == Lines.SEPARATOR) {
        moveTo(checkpoint + 1);
      } else {
        startDocument();
        return null;
      }
    }
  }

  private void startDocument() {
    if (hadDocument && arrangement == Arrangement.ONE_ARRAY) {
      throw SyntaxError.pastLimit(
          checkpoint,
          "more follows a large array of arrays. For a row from each element, set '"
              + TableProperties.ROWS
              + "'='$[*]'. For a row from each array, set '"
              + TableProperties.LAYOUT
              + "'='lines'");
    }
    hadDocument = true;
    pathFound = false;
    spansLines = false;
    step = 0;
    atValue = true;
  }

  /** Gives null at a child, and after a closing bracket with nothing to report. */
  private @Nullable Found findChild(Level level) {
    if (in.peek() == level.closer()) {
      return leave(level);
    }
    window.require(in.position());
    if (level.needsComma) {
      if (in.peek() != ',') {
        throw in.unexpected(in.position(), "',' or '" + level.closer() + "'");
      }
      in.expect(',');
    }
    boolean onPath = level.step != OFF_PATH && level.step < path.size();
    boolean taken = onPath && path.get(level.step).takesIndex(level.children);
    if (level.object) {
      String key = in.readKey();
      in.expect(':');
      taken = onPath && takesKey(level, key);
    }
    level.children++;
    level.needsComma = true;
    step = level.step == path.size() ? level.step : taken ? level.step + 1 : OFF_PATH;
    leftValues |= step == OFF_PATH;
    atValue = true;
    int end = in.position();
    while (end > checkpoint && Lines.isBlank(in.buffer()[end - 1])) {
      end--;
    }
    moveTo(end);
    return null;
  }

  private @Nullable Found leave(Level level) {
    in.expect(level.closer());
    pathFound |=
        level.step != OFF_PATH
            && level.children == 0
            && (level.step == path.size() || !level.object || path.get(level.step).isWildcard());
    levels.removeLast();
    valueTaken();
    valueStart = checkpoint;
    return levels.isEmpty() && !pathFound
        ? notARecord("the document that ends here has nothing at " + TableProperties.ROWS)
        : null;
  }

  /** As for a column, the best match counts, and the last of equally good ones. */
  private boolean takesKey(Level level, @Nullable String key) {
    KeyMatcher wanted = keys.get(level.step);
    if (wanted == null) {
      return true;
    }
    KeyMatch match = key == null ? KeyMatch.UNKNOWN : wanted.match(key);
    if (!match.replaces(level.rank)) {
      return false;
    }
    if (level.rank != NO_RANK) {
      throw SyntaxError.pastLimit(
          in.position(),
          "a second key here fits "
              + TableProperties.ROWS
              + ", and the records of the first have been read. If they differ in case, spell the"
              + " path as the right one and set 'case.insensitive'='false'");
    }
    boolean best = ahead.hasLaterKey(in.position(), wanted, match.rank) != LookAhead.Answer.YES;
    level.rank = best ? match.rank : NO_RANK;
    return best;
  }

  /** Gives null if the value was entered or passed over. */
  private @Nullable Found visitValue() {
    byte first = in.peek();
    checkpoint = in.position();
    valueStart = checkpoint;
    window.require(checkpoint);
    if (step == path.size() && isRecord(first)) {
      pathFound = true;
      return Found.RECORD;
    }
    if (first != '{' && first != '[') {
      return visitScalar(first);
    }
    boolean fits =
        step == OFF_PATH || step == path.size() || path.get(step).intoObject() == (first == '{');
    if (levels.size() == window.maxDepth()) {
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

  /** At the path's end, tells a record from a list of them and from what is neither. */
  private boolean isRecord(byte first) {
    if (first == '{' || !Lines.startsRecord(first)) {
      return first == '{';
    }
    if (!levels.isEmpty() && levels.getLast().step == path.size()) {
      return true;
    }
    PathStep lastStep = path.isEmpty() ? null : path.get(path.size() - 1);
    boolean oneOfMany = lastStep == null || lastStep.isWildcard();
    if (first == 'n') {
      return oneOfMany;
    }
    in.seek(checkpoint + 1);
    in.peek();
    window.require(in.position());
    in.seek(checkpoint);
    if (in.atArrayOfObjects() || arrangement == Arrangement.ONE_ARRAY) {
      return false;
    }
    return oneOfMany || ahead.holdsOnlyRecords(checkpoint) == LookAhead.Answer.NO;
  }

  private @Nullable Found visitScalar(byte first) {
    if (lines && levels.isEmpty()) {
      throw in.unexpected(checkpoint, "a record");
    }
    in.skipValue();
    // The window may have cut a number short.
    window.require(in.position() + 1);
    valueTaken();
    if (step == OFF_PATH) {
      return null;
    }
    if (first == 'n' && !levels.isEmpty() && (levels.getLast().object || step == path.size())) {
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
}
