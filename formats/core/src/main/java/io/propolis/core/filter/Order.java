package io.propolis.core.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.time.Days;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.io.WritableComparator;

/** Compares the values of one type with one constant. */
interface Order {
  /** For a pair on whose order engines do not agree. */
  int NONE = Integer.MIN_VALUE;

  /** Takes a slot that is not null. */
  int of(ColumnVector vector, int row);

  /**
   * Takes a Boolean, a BigDecimal for whole numbers and decimals, a Float or Double as the column
   * is, a String, a byte array, a LocalDate, a LocalDateTime, or an Instant for a timestamp with a
   * zone. Any other pair has no order, and nor has a char, which engines pad in their own ways.
   */
  static Order of(ColumnType type, Object constant, HostClock clock) {
    Kind kind = type.kind();
    if (constant instanceof BigDecimal && (kind.isInteger() || kind == Kind.DECIMAL)) {
      return exact((BigDecimal) constant, type.scale());
    }
    if ((kind == Kind.FLOAT && constant instanceof Float)
        || (kind == Kind.DOUBLE && constant instanceof Double)) {
      return floating(((Number) constant).doubleValue());
    }
    if (constant instanceof String && (kind == Kind.STRING || kind == Kind.VARCHAR)) {
      return bytes(((String) constant).getBytes(UTF_8));
    }
    if (constant instanceof byte[] && kind == Kind.BINARY) {
      return bytes((byte[]) constant);
    }
    if (constant instanceof Boolean && kind == Kind.BOOLEAN) {
      return exact((Boolean) constant ? BigDecimal.ONE : BigDecimal.ZERO, 0);
    }
    if (constant instanceof LocalDate && kind == Kind.DATE) {
      long day = clock.fromDay(((LocalDate) constant).toEpochDay());
      return day == Days.NONE ? (vector, row) -> NONE : exact(BigDecimal.valueOf(day), 0);
    }
    if (constant instanceof LocalDateTime && kind == Kind.TIMESTAMP) {
      Instant asUtc = ((LocalDateTime) constant).toInstant(ZoneOffset.UTC);
      return time(clock.fromWallClock(asUtc.getEpochSecond()), asUtc.getNano());
    }
    if (constant instanceof Instant && kind == Kind.TIMESTAMPTZ) {
      Instant instant = (Instant) constant;
      return time(instant.getEpochSecond(), instant.getNano());
    }
    return (vector, row) -> NONE;
  }

  static Order exact(BigDecimal constant, int scale) {
    BigDecimal unscaled = constant.scaleByPowerOfTen(scale).stripTrailingZeros();
    boolean compact =
        unscaled.scale() <= 0
            && unscaled.precision() - unscaled.scale() <= ColumnType.MAX_COMPACT_PRECISION;
    long whole = compact ? unscaled.longValue() : 0;
    return (vector, row) ->
        compact && vector instanceof LongColumnVector
            ? Long.compare(((LongColumnVector) vector).vector[row], whole)
            : Vectors.decimalAt(vector, row, scale).compareTo(constant);
  }

  /** Engines differ on NaN, and on whether the two zeros are equal. */
  static Order floating(double constant) {
    return (vector, row) -> {
      double value = ((DoubleColumnVector) vector).vector[row];
      return value < constant
          ? -1
          : value > constant
              ? 1
              : value == constant && Double.compare(value, constant) == 0 ? 0 : NONE;
    };
  }

  static Order bytes(byte[] constant) {
    return (vector, row) -> {
      BytesColumnVector bytes = (BytesColumnVector) vector;
      return WritableComparator.compareBytes(
          bytes.vector[row], bytes.start[row], bytes.length[row], constant, 0, constant.length);
    };
  }

  static Order time(long second, int nano) {
    return (vector, row) -> {
      int order = Long.compare(Vectors.secondAt(vector, row), second);
      return second == Days.NONE
          ? NONE
          : order != 0 ? order : Integer.compare(Vectors.nanoAt(vector, row), nano);
    };
  }
}
