package io.propolis.json.frame;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.SyntaxError;
import io.propolis.core.path.KeyMatcher;
import java.util.function.BooleanSupplier;

/**
 * Answers questions about what follows a place, and leaves the scanner where it was. It looks only
 * so far, wherever the window ends, so that every reader of a file gets the same answer. Where the
 * window ends too soon, it throws the {@link SyntaxError} that asks for more.
 */
final class LookAhead {
  static final int MAX_BYTES = 1 << 20;

  enum Answer {
    YES,
    NO,
    MALFORMED,
    TOO_FAR
  }

  private final InputWindow window;
  private final JsonScanner in;
  private int bound;
  private int reached;

  LookAhead(InputWindow window) {
    this.window = window;
    this.in = window.scanner();
  }

  /** Where the last answer was found. */
  int reached() {
    return reached;
  }

  /** Whether an array has only objects, arrays and nulls. */
  Answer holdsOnlyRecords(int array) {
    return ask(
        array,
        () -> {
          boolean more = in.open(']');
          for (; more && Lines.startsRecord(in.peek()) && isNear(); more = in.more(']')) {
            in.skipValue();
          }
          if (more && isNear()) {
            // So that what is cut or malformed does not pass for a scalar.
            in.skipValue();
          }
          return !more;
        });
  }

  /** Whether the object goes on, after the value at this place, to a key of at least this rank. */
  Answer hasLaterKey(int value, KeyMatcher keys, int rank) {
    return ask(
        value,
        () -> {
          for (in.skipValue(); isNear() && in.more('}'); in.skipValue()) {
            String key = in.readKey();
            in.expect(':');
            if (key != null && keys.match(key).replaces(rank)) {
              return true;
            }
          }
          return false;
        });
  }

  /**
   * Whether what follows a value on its line shows that the value is a part of a larger one, whose
   * start is lost. With {@code orText}, so does anything else that is not a record.
   */
  Answer goesOnAsPart(int valueEnd, boolean orText) {
    return ask(
        valueEnd,
        () -> {
          for (boolean first = true; isNear(); first = false) {
            boolean comma = false;
            for (; nextOnLine() == ','; comma = true) {
              in.expect(',');
            }
            byte next = nextOnLine();
            if (!comma || (next != '{' && next != '[')) {
              boolean clean =
                  in.position() == in.limit()
                      || Lines.isEnd(next)
                      || Lines.opens(next)
                      || next == 'n'
                      || next == 0
                      || Lines.isBomAt(in.buffer(), in.position());
              return !clean && (comma || Lines.closes(next) || next == ':' || (orText && first));
            }
            in.skipValue();
          }
          return false;
        });
  }

  /** Whether an object starts here that has its line, or the rest of it, to itself and others. */
  boolean isWholeRecord(int object) {
    Answer sound =
        ask(
            object,
            () -> {
              in.skipValue();
              return true;
            });
    return sound == Answer.YES && goesOnAsPart(reached, true) != Answer.YES;
  }

  private byte nextOnLine() {
    in.seek(Lines.skipSpaces(in.buffer(), in.position()));
    window.require(in.position() + Lines.BOM_LENGTH);
    return in.buffer()[in.position()];
  }

  private boolean isNear() {
    return in.position() <= bound;
  }

  private Answer ask(int from, BooleanSupplier question) {
    int before = in.position();
    bound = from + MAX_BYTES;
    in.restart(from);
    try {
      boolean yes = question.getAsBoolean();
      reached = in.position();
      return reached > bound ? Answer.TOO_FAR : yes ? Answer.YES : Answer.NO;
    } catch (SyntaxError error) {
      reached = error.position();
      if (reached <= bound && window.mayHaveCut(error)) {
        throw error;
      }
      return reached > bound ? Answer.TOO_FAR : Answer.MALFORMED;
    } finally {
      in.restart(before);
    }
  }
}
