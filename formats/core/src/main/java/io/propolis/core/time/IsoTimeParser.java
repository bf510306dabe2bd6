package io.propolis.core.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.propolis.core.text.Words;
import java.time.DateTimeException;
import java.time.ZoneId;

/**
 * Parses Hive's form of a date or timestamp and ISO 8601's calendar forms, without allocating: a
 * date, then perhaps a time, then perhaps an offset or a zone's name. One instance serves many
 * calls.
 */
public final class IsoTimeParser {
  private static final int NO_DIGITS = -1;
  private static final long DASH_PLACES = 0xff0000ff00000000L;
  private static final long DASHES = DASH_PLACES & Words.ONES * '-';
  private static final long COLON_PLACES = 0x0000ff0000ff0000L;
  private static final long COLONS = COLON_PLACES & Words.ONES * ':';
  private static final int USUAL_LENGTH = "yyyy-MM-dd HH:mm:ss".length();

  private byte[] text = new byte[0];
  private int at;
  private int end;
  private long second;
  private int nano;
  private boolean instant;

  /** Seconds since 1970 of the instant, or of the wall clock counted as UTC. */
  public long second() {
    return second;
  }

  public int nano() {
    return nano;
  }

  public boolean isInstant() {
    return instant;
  }

  /** The day that the ten bytes {@code yyyy-MM-dd} spell, or {@link Days#NONE}. */
  public static long plainDate(byte[] bytes, int offset) {
    long head = Words.get(bytes, offset);
    long tail = Words.get(bytes, offset + 2);
    long text =
        (head & 0xffffffffL) | (head >>> Byte.SIZE & 0xffff00000000L) | (tail & 0xffffL << 48);
    long digits = digitValues(text);
    if ((head & DASH_PLACES) != DASHES || digits < 0) {
      return Days.NONE;
    }
    long pairs = digits * 10 + (digits >>> Byte.SIZE);
    return Days.of(pair(pairs, 0) * 100 + pair(pairs, 1), pair(pairs, 2), pair(pairs, 3));
  }

  /** The value of each byte as a digit, or a negative number if one is no digit. */
  private static long digitValues(long word) {
    long digits = word - Words.ONES * '0';
    // A byte below '0' borrows, and one above '9' carries, into its top bit.
    return ((digits | (word + Words.ONES * (0x7f - '9'))) & Words.HIGH_BITS) == 0 ? digits : -1;
  }

  private static int pair(long pairs, int index) {
    return (int) (pairs >>> (Short.SIZE * index)) & 0xff;
  }

  public boolean parse(byte[] bytes, int offset, int length) {
    text = bytes;
    at = offset;
    end = offset + length;
    nano = 0;
    instant = false;
    if (takeUsualStart()) {
      return parseAnyFraction() && (at == end || parseZone());
    }
    int year = digits(4, 4);
    boolean extended = take('-');
    int month = digits(extended ? 1 : 2, 2);
    long day =
        extended && !take('-') ? Days.NONE : Days.of(year, month, digits(extended ? 1 : 2, 2));
    if (day == Days.NONE) {
      return false;
    }
    second = day * Days.SECONDS;
    if (at == end) {
      // Eight bare digits could as well be a count of seconds.
      return extended;
    }
    return (take('T') || take(' ') || take('t'))
        && parseTime(extended)
        && (at == end || parseZone());
  }

  /** Takes a date and a time to the second in three words, if they have all their digits. */
  private boolean takeUsualStart() {
    if (end - at < USUAL_LENGTH || (text[at + 10] != ' ' && text[at + 10] != 'T')) {
      return false;
    }
    long day = plainDate(text, at);
    long time = Words.get(text, at + 11);
    long digits = digitValues(time ^ (COLON_PLACES & Words.ONES * (':' ^ '0')));
    if (day == Days.NONE || (time & COLON_PLACES) != COLONS || digits < 0) {
      return false;
    }
    long pairs = digits * 10 + (digits >>> Byte.SIZE);
    second = day * Days.SECONDS;
    if (!addTime((int) pairs & 0xff, (int) (pairs >>> 24) & 0xff, (int) (pairs >>> 48) & 0xff)) {
      return false;
    }
    at += USUAL_LENGTH;
    return true;
  }

  private boolean parseTime(boolean extended) {
    int hour = digits(extended ? 1 : 2, 2);
    int minute = extended && !take(':') ? NO_DIGITS : digits(extended ? 1 : 2, 2);
    boolean hasSeconds = extended ? take(':') : atDigit();
    int seconds = hasSeconds ? digits(extended ? 1 : 2, 2) : 0;
    return addTime(hour, minute, seconds) && (!hasSeconds || parseAnyFraction());
  }

  private boolean addTime(int hour, int minute, int seconds) {
    if ((hour | minute | seconds) < 0 || hour > 23 || minute > 59 || seconds > 59) {
      return false;
    }
    second += hour * 3600L + minute * 60L + seconds;
    return true;
  }

  private boolean parseAnyFraction() {
    if (!take('.') && !take(',')) {
      return true;
    }
    int start = at;
    nano = digits(1, 9);
    for (int count = at - start; count < 9; count++) {
      nano *= 10;
    }
    while (at < end && text[at] == '0') {
      at++;
    }
    return nano >= 0 && !atDigit();
  }

  private boolean parseZone() {
    instant = true;
    boolean spaced = take(' ');
    if (at == end - 1 && (text[at] == 'Z' || text[at] == 'z')) {
      return true;
    }
    boolean behind = take('-');
    if (!behind && !take('+')) {
      return spaced ? parseZoneName() : take('Z') && endsInBrackets();
    }
    int hours = digits(2, 2);
    int minutes = take(':') || atDigit() ? digits(2, 2) : 0;
    int seconds = take(':') ? digits(2, 2) : 0;
    if ((hours | minutes | seconds) < 0 || hours > 18 || minutes > 59 || seconds > 59) {
      return false;
    }
    second += (behind ? 1 : -1) * (hours * 3600L + minutes * 60L + seconds);
    return at == end || endsInBrackets();
  }

  /** Java prints the zone's name after the offset, which has already fixed the instant. */
  private boolean endsInBrackets() {
    return take('[') && text[end - 1] == ']';
  }

  private boolean parseZoneName() {
    try {
      String name = new String(text, at, end - at, ISO_8859_1);
      second = (name.equals("UTC") ? Zone.UTC : new Zone(ZoneId.of(name))).instant(second);
      return second != Days.NONE;
    } catch (DateTimeException e) {
      return false;
    }
  }

  private int digits(int min, int max) {
    int start = at;
    int value = 0;
    while (at - start < max && atDigit()) {
      value = value * 10 + text[at++] - '0';
    }
    return at - start < min ? NO_DIGITS : value;
  }

  private boolean atDigit() {
    return at < end && text[at] >= '0' && text[at] <= '9';
  }

  private boolean take(char expected) {
    if (at < end && text[at] == expected) {
      at++;
      return true;
    }
    return false;
  }
}
