package io.propolis.json.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.time.Days;
import io.propolis.core.time.IsoTimeParser;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.value.NumberText;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a string spells. It is stricter than the value rules: a column that is declared a date
 * takes 1234-5-6, but that is no reason to declare one.
 */
final class TextKinds {
  static final String TWITTER = "EEE MMM dd HH:mm:ss Z yyyy";
  static final String RFC_1123 = "rfc1123";

  private static final TimeFormats TWITTER_FORMAT = new TimeFormats(TWITTER);
  private static final TimeFormats RFC_1123_FORMAT = new TimeFormats(RFC_1123);
  private static final int DATE_LENGTH = "yyyy-MM-dd".length();
  private static final int MAX_LENGTH = 80;

  private final TimeFormats given;
  private final IsoTimeParser iso = new IsoTimeParser();
  private final NumberText number = new NumberText();

  /** Takes the formats that the table has for all its columns. */
  TextKinds(TimeFormats given) {
    this.given = given;
  }

  void add(Shape shape, byte[] bytes, int offset, int length) {
    shape.add(
        length == 0
            ? Shape.Seen.EMPTY_TEXT
            : length > MAX_LENGTH ? Shape.Seen.TEXT : kindOf(shape, bytes, offset, length));
  }

  private Shape.Seen kindOf(Shape shape, byte[] bytes, int offset, int length) {
    Temporal formatted =
        given.hasPatterns() ? given.parse(new String(bytes, offset, length, UTF_8)) : null;
    if (formatted != null) {
      return isTime(formatted) ? timeKind(shape) : Shape.Seen.TEXT;
    }
    if (length >= DATE_LENGTH) {
      boolean dated = IsoTimeParser.plainDate(bytes, offset) != Days.NONE;
      if (dated && length == DATE_LENGTH) {
        return Shape.Seen.DATE;
      }
      if ((dated || bytes[offset + "yyyyMMdd".length()] == 'T') && isTime(bytes, offset, length)) {
        return timeKind(shape);
      }
    }
    if (isPlainNumber(bytes, offset, length)) {
      shape.numbers.add(number, bytes, offset, length);
      return Shape.Seen.QUOTED_NUMBER;
    }
    String text = new String(bytes, offset, length, UTF_8);
    return isTime(TWITTER_FORMAT.parse(text))
        ? Shape.Seen.TWITTER_TIME
        : isTime(RFC_1123_FORMAT.parse(text)) ? Shape.Seen.RFC_1123_TIME : Shape.Seen.TEXT;
  }

  private boolean isTime(@Nullable Temporal time) {
    byte[] text = String.valueOf(time).getBytes(UTF_8);
    return isTime(text, 0, text.length);
  }

  private boolean isTime(byte[] bytes, int offset, int length) {
    return iso.parse(bytes, offset, length) && Days.secondInRange(iso.second());
  }

  private Shape.Seen timeKind(Shape shape) {
    shape.hasNanos |= iso.nano() % 1000 != 0;
    return iso.isInstant() ? Shape.Seen.INSTANT : Shape.Seen.WALL_CLOCK;
  }

  /** Digits with no needless zero in front, and perhaps a sign and a point. */
  private static boolean isPlainNumber(byte[] bytes, int offset, int length) {
    int end = offset + length;
    int first = bytes[offset] == '-' ? offset + 1 : offset;
    int point = end;
    for (int at = first; at < end; at++) {
      if (bytes[at] == '.' && point == end) {
        point = at;
      } else if (bytes[at] < '0' || bytes[at] > '9') {
        return false;
      }
    }
    return point > first && point != end - 1 && (bytes[first] != '0' || point == first + 1);
  }
}
