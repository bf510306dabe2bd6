package io.propolis.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.time.TimeText;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Takes a time of day in ISO 8601's form, if it is not finer than the column. */
final class TimeOfDaySink extends ParsingSink {
  private final int nanosPerTick;

  TimeOfDaySink(int nanosPerTick) {
    this.nanosPerTick = nanosPerTick;
  }

  @Override
  boolean parse(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    try {
      LocalTime time = LocalTime.parse(new String(bytes, offset, length, UTF_8));
      int nano = time.get(ChronoField.NANO_OF_SECOND);
      return nano % nanosPerTick == 0
          && setText(vector, row, TimeText.timeOfDay(time.toSecondOfDay(), nano));
    } catch (DateTimeParseException e) {
      return false;
    }
  }
}
