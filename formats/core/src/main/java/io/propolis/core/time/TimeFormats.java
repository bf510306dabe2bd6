package io.propolis.core.time;

import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A list such as {@code timestamp.formats}: patterns to try in order, and the unit of numbers. */
public final class TimeFormats {
  private final List<DateTimeFormatter> patterns = new ArrayList<>();
  private final String list;
  private final String unitName;
  private final @Nullable EpochUnit unit;

  /** Takes a list with commas between its items, and a backslash before any comma inside one. */
  public TimeFormats(String list) {
    String named = "";
    for (String escaped : list.split("(?<!\\\\),", -1)) {
      String item = escaped.replace("\\,", ",").trim();
      String word = item.toUpperCase(Locale.ROOT);
      if (word.matches("DAYS|SECONDS|MILLIS|MICROS|NANOS|MAGNITUDE")) {
        if (!named.isEmpty()) {
          throw new IllegalArgumentException("numbers can have only one unit");
        }
        named = word;
      } else if (word.equals("RFC1123")) {
        patterns.add(DateTimeFormatter.RFC_1123_DATE_TIME.withResolverStyle(ResolverStyle.STRICT));
      } else if (!word.isEmpty() && !word.equals("ISO8601")) {
        patterns.add(TimePattern.compile(item));
      }
    }
    this.list = list.trim();
    this.unitName = named;
    this.unit = named.matches("|DAYS|MAGNITUDE") ? null : EpochUnit.valueOf(named);
  }

  /** Null also where numbers are days, or go by their magnitude. */
  public @Nullable EpochUnit unit() {
    return unit;
  }

  public boolean countsDays() {
    return unitName.equals("DAYS");
  }

  public boolean goesByMagnitude() {
    return unitName.equals("MAGNITUDE");
  }

  public boolean hasPatterns() {
    return !patterns.isEmpty();
  }

  /**
   * A {@code ZonedDateTime} or {@code LocalDateTime} by the first pattern that fits, if any does.
   */
  public @Nullable Temporal parse(String text) {
    for (DateTimeFormatter pattern : patterns) {
      ParsePosition position = new ParsePosition(0);
      TemporalAccessor fields = (TemporalAccessor) pattern.toFormat().parseObject(text, position);
      Temporal time =
          fields == null || position.getIndex() < text.length() ? null : resolve(fields);
      if (time != null) {
        return time;
      }
    }
    return null;
  }

  private static @Nullable Temporal resolve(TemporalAccessor fields) {
    LocalDate date = fields.query(TemporalQueries.localDate());
    LocalTime time = fields.query(TemporalQueries.localTime());
    // Time fields that make no time, such as "hh" without "a", must not pass as midnight.
    if (date == null
        || (time == null
            && Arrays.stream(ChronoField.values())
                .anyMatch(field -> field.isTimeBased() && fields.isSupported(field)))) {
      return null;
    }
    LocalDateTime wallClock = time == null ? date.atStartOfDay() : date.atTime(time);
    ZoneOffset offset = fields.query(TemporalQueries.offset());
    ZoneId zone = offset != null ? offset : fields.query(TemporalQueries.zone());
    if (zone == null) {
      return wallClock;
    }
    return zone.getRules().getValidOffsets(wallClock).isEmpty() ? null : wallClock.atZone(zone);
  }

  @Override
  public String toString() {
    return list;
  }
}
