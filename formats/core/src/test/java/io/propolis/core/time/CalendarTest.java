package io.propolis.core.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.testing.RandomValues;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CalendarTest {
  @Test
  void countsEveryDayAsJavaTimeDoes() {
    for (LocalDate date = LocalDate.of(1, 1, 1); date.getYear() < 10_000; date = date.plusDays(1)) {
      if (Days.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth())
          != date.toEpochDay()) {
        throw new AssertionError(date);
      }
    }
    assertThat(Days.of(1900, 2, 29)).isEqualTo(Days.NONE);
  }

  @Test
  void takesAPlainDateOnlyWhereEveryByteIsRight() {
    for (String date : List.of("2024-02-29", "0001-01-01", "9999-12-31")) {
      for (int place = 0; place < date.length(); place++) {
        for (int value = 0; value < 256; value++) {
          byte[] bytes = date.getBytes(ISO_8859_1);
          bytes[place] = (byte) value;
          assertThat(IsoTimeParser.plainDate(bytes, 0))
              .isEqualTo(dayByJavaTime(new String(bytes, ISO_8859_1)));
        }
      }
    }
  }

  private static long dayByJavaTime(String text) {
    try {
      LocalDate date = LocalDate.parse(text);
      return date.getYear() < 1 ? Days.NONE : date.toEpochDay();
    } catch (DateTimeException e) {
      return Days.NONE;
    }
  }

  @Test
  void keepsYearMonthAndDayBetweenCalendars() {
    Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
    for (long day = -719_164; day < -141_000; day += 3) {
      hybrid.setTimeInMillis(day * 86_400_000);
      long iso =
          Days.of(
              hybrid.get(Calendar.YEAR),
              hybrid.get(Calendar.MONTH) + 1,
              hybrid.get(Calendar.DAY_OF_MONTH));
      if (Days.fromHybrid(day) != iso || (iso != Days.NONE && Days.toHybrid(iso) != day)) {
        throw new AssertionError(day);
      }
    }
    assertThat(Days.toHybrid(LocalDate.of(1582, 10, 10).toEpochDay())).isEqualTo(Days.NONE);
  }

  @Property(seed = "2", tries = 2000)
  @SuppressWarnings("JavaUtilDate")
  void givesTheInstantsThatJavaSqlShowsAsTheWallClock(@ForAll long seed) {
    Random random = new Random(seed);
    LocalDateTime time =
        random.nextBoolean()
            ? RandomValues.time(random).withNano(0)
            : LocalDateTime.of(
                2021,
                random.nextBoolean() ? 3 : 11,
                7 + 7 * random.nextInt(2),
                random.nextInt(5),
                30);
    HostClock clock = HostClock.ofInstants(Zone.ofJvm(), 1);
    java.sql.Timestamp legacy = java.sql.Timestamp.valueOf(time);
    assertThat(clock.fromWallClock(time.toEpochSecond(ZoneOffset.UTC)))
        .isEqualTo(legacy.toLocalDateTime().equals(time) ? legacy.getTime() / 1000 : Days.NONE);
  }
}
