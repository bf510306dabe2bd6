package io.propolis.avro;

import static io.propolis.avro.Avro.failure;
import static io.propolis.avro.Avro.file;
import static io.propolis.avro.Avro.holding;
import static io.propolis.avro.Avro.read;
import static io.propolis.avro.Avro.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Tables;
import io.propolis.core.time.Zone;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Units of numbers, and calendars of old dates. */
class AvroTimeTest {
  private static final String DATE = "{'type':'int','logicalType':'date'}";
  private static final String INSTANT = "{'type':'long','logicalType':'timestamp-millis'}";

  /** Enough of them to be decoded in runs too. */
  private static MemoryFile many(String type, Object value) {
    return file(
        holding(type), Collections.nCopies(40, "{'c':" + value + "}").toArray(String[]::new));
  }

  private static void assertReads(AvroTable table, MemoryFile file, String expected) {
    assertThat(read(table, file)).isEqualTo(("[" + expected + "] ").repeat(40).trim());
  }

  @ParameterizedTest
  @CsvSource({
    "int, io.debezium.time.Date, 18690, date, 2021-03-04",
    "int, org.apache.kafka.connect.data.Date, -1, timestamp, 1969-12-31T00:00",
    "long, io.debezium.time.Timestamp, 253402300799000, timestamp, 9999-12-31T23:59:59",
    "long, io.debezium.time.MicroTimestamp, 1, timestamp, 1970-01-01T00:00:00.000001",
    "long, io.debezium.time.NanoTimestamp, 1, timestamp, 1970-01-01T00:00:00.000000001",
    "long, org.apache.kafka.connect.data.Timestamp, 2678400000, timestamp, 1970-02-01T09:00",
    "long, io.debezium.time.Timestamp, 5, bigint, 5",
    "long, io.debezium.time.Timestamp, 5, string, 5"
  })
  void takesTheUnitFromAnAnnotationBeforeTheTables(
      String base, String name, long value, String column, String expected) {
    String type = "{'type':'" + base + "','connect.name':'" + name + "'}";
    assertReads(
        table("c:" + column, "timestamp.formats", "seconds", "propolis.time.zone", "Asia/Tokyo"),
        many(type, value),
        expected);
    assertReads(table(holding(type)), many(type, value), Long.toString(value));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'long'", "'double'"})
  void failsOnANumberWithNoUnitWhateverThePolicy(String type) {
    MemoryFile file = many(type, 631152000000L);
    assertThat(failure(table("c:timestamp", "propolis.invalid", "null"), file))
        .contains("as millis, 1990-01-01");
    assertReads(
        table("c:timestamp", "propolis.time.formats.c", "millis"), file, "1990-01-01T00:00");
  }

  private static AvroTable inHive(String column, String... properties) {
    return new AvroTable(
        Tables.of("c:" + column, properties),
        null,
        WriterClock.of(Zone.UTC, Calendar.UNKNOWN, true));
  }

  @Test
  void findsAnOldDayInvalidUntilACalendarIsNamed() {
    long day = LocalDate.of(1500, 6, 11).toEpochDay();
    MemoryFile dates = many(DATE, day);
    MemoryFile instants = many(INSTANT, day * 86_400_000);
    for (String column : List.of("date", "timestamp", "string")) {
      assertThat(failure(inHive(column), dates)).contains("propolis.calendar");
      assertThat(failure(inHive(column), instants)).contains("propolis.calendar");
    }
    assertThat(
            failure(
                inHive("string"), many("{'type':'array','items':" + DATE + "}", "[" + day + "]")))
        .contains("propolis.calendar");
    assertReads(inHive("date", "propolis.invalid", "null"), dates, "null");
    assertReads(inHive("date", "propolis.calendar", "iso"), dates, "1500-06-11");
    assertReads(inHive("string", "propolis.calendar", "hybrid"), dates, "1500-06-01");
    assertReads(inHive("timestamp", "propolis.calendar", "hybrid"), instants, "1500-06-01T00:00");
    assertReads(table("c:date"), dates, "1500-06-11");
    assertReads(table("c:date", "propolis.calendar", "hybrid"), dates, "1500-06-01");
  }

  @Test
  void readsEitherCalendarsFirstDayAndTheFirstThatTheyShare() {
    for (long day : new long[] {-719_162, -719_164}) {
      assertReads(inHive("date"), many(DATE, day), "0001-01-01");
      assertReads(
          inHive("timestamp"), many(INSTANT, day * 86_400_000 + 1000), "0001-01-01T00:00:01");
    }
    assertReads(inHive("date"), many(DATE, LocalDate.of(1582, 10, 15).toEpochDay()), "1582-10-15");
  }
}
