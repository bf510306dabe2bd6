package io.propolis.core.write;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.propolis.core.DataException;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.Days;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.TimeText;
import io.propolis.core.type.Column;
import io.propolis.core.vector.Vectors;
import java.util.Base64;
import java.util.UUID;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Prints a scalar from its vector, in the form that the value rules read back unchanged. */
public interface ScalarText {
  String of(ColumnVector vector, int row);

  static ScalarText forColumn(Column column, HostClock clock) {
    switch (column.kind()) {
      case BOOLEAN:
        return (vector, row) -> Boolean.toString(((LongColumnVector) vector).vector[row] != 0);
      case TINYINT:
      case SMALLINT:
      case INT:
      case BIGINT:
        return (vector, row) -> Long.toString(((LongColumnVector) vector).vector[row]);
      case FLOAT:
        return (vector, row) ->
            NumberOutput.toString((float) ((DoubleColumnVector) vector).vector[row], true);
      case DOUBLE:
        return (vector, row) ->
            NumberOutput.toString(((DoubleColumnVector) vector).vector[row], true);
      case DECIMAL:
        return (vector, row) ->
            Vectors.decimalAt(vector, row, column.type().scale()).toPlainString();
      case STRING:
      case VARCHAR:
      case CHAR:
        return (vector, row) -> Vectors.stringAt(utf8At(column, vector, row), row);
      case TIME:
      case UUID:
      case NUMERIC:
      case JSON:
        return Vectors::stringAt;
      case BINARY:
        return (vector, row) -> Base64.getEncoder().encodeToString(Vectors.bytesAt(vector, row));
      case DATE:
        return (vector, row) -> TimeText.date(isoDayAt(column, clock, vector, row));
      case TIMESTAMP:
        return (vector, row) -> {
          long hostSecond = Vectors.secondAt(vector, row);
          long wallClock = wallClockAt(column, clock, vector, row);
          // Where clocks were set back, the wall clock alone would read back as the later instant.
          return clock.fromWallClock(wallClock) == hostSecond
              ? TimeText.wallClock(wallClock, Vectors.nanoAt(vector, row), ' ')
              : TimeText.instant(hostSecond, Vectors.nanoAt(vector, row));
        };
      case TIMESTAMPTZ:
        return (vector, row) ->
            TimeText.instant(Vectors.secondAt(vector, row), Vectors.nanoAt(vector, row));
      default:
        return (vector, row) -> {
          throw RowEncoder.cannotWrite(column, "a " + column.type() + " has no form as text");
        };
    }
  }

  /** Prints a value of any type as JSON. */
  static ScalarText asJson(Column column, HostClock clock, JsonStyle style) {
    JsonValueWriter writer = new JsonValueWriter(column, clock, style);
    return (vector, row) -> {
      JsonText json = new JsonText(style.writesOnlyAscii());
      writer.write(json, vector, row);
      return json.finish().text();
    };
  }

  /** The vector, once its slot is known to hold UTF-8. Hive's strings can hold any bytes. */
  static BytesColumnVector utf8At(Column column, ColumnVector vector, int row) {
    BytesColumnVector text = (BytesColumnVector) vector;
    if (!Utf8.isValid(text.vector[row], text.start[row], text.length[row])) {
      throw notUtf8(column, text, row);
    }
    return text;
  }

  static DataException notUtf8(Column column, BytesColumnVector text, int row) {
    return RowEncoder.cannotWrite(
        column, Excerpt.of(text.vector[row], text.start[row], text.length[row]) + " is not UTF-8");
  }

  static long isoDayAt(Column column, HostClock clock, ColumnVector vector, int row) {
    long day = clock.toDay(((LongColumnVector) vector).vector[row]);
    if (!Days.inRange(day)) {
      throw RowEncoder.cannotWrite(column, "the date is not in the ISO calendar's years 1 to 9999");
    }
    return day;
  }

  static long wallClockAt(Column column, HostClock clock, ColumnVector vector, int row) {
    long wallClock = clock.toWallClock(Vectors.secondAt(vector, row));
    if (!Days.secondInRange(wallClock)) {
      throw RowEncoder.cannotWrite(column, "the time is not in the ISO calendar's years 1 to 9999");
    }
    return wallClock;
  }
}
