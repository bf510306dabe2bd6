package io.propolis.avro.infer;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.EnumSet;
import java.util.Set;

/** Finds a type that holds the values of two scalar types. */
final class TypeMerger {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);

  private TypeMerger() {}

  static ColumnType merge(ColumnType a, ColumnType b) {
    if (a.equals(b)) {
      return a;
    }
    if (a.kind().isNumber() && b.kind().isNumber()) {
      return numbers(a, b);
    }
    if (a.kind().isTime() && b.kind().isTime()) {
      return times(a, b);
    }
    // Bytes are the one kind of value that text cannot always hold.
    return a.kind() == Kind.BINARY ? a : b.kind() == Kind.BINARY ? b : STRING;
  }

  private static ColumnType numbers(ColumnType a, ColumnType b) {
    Set<Kind> kinds = EnumSet.of(a.kind(), b.kind());
    if (EnumSet.of(Kind.INT, Kind.BIGINT).containsAll(kinds)) {
      return ColumnType.of(Kind.BIGINT);
    }
    if (EnumSet.of(Kind.INT, Kind.FLOAT, Kind.DOUBLE).containsAll(kinds)) {
      return ColumnType.of(Kind.DOUBLE);
    }
    int scale = Math.max(a.scale(), b.scale());
    int precision = Math.max(wholeDigits(a), wholeDigits(b)) + scale;
    return EnumSet.of(Kind.INT, Kind.BIGINT, Kind.DECIMAL).containsAll(kinds)
            && precision <= ColumnType.MAX_DECIMAL_PRECISION
        ? ColumnType.decimal(precision, scale)
        : STRING;
  }

  private static int wholeDigits(ColumnType type) {
    return type.kind() == Kind.INT
        ? 10
        : type.kind() == Kind.BIGINT ? 19 : type.size() - type.scale();
  }

  private static ColumnType times(ColumnType a, ColumnType b) {
    if (a.kind() == Kind.DATE || b.kind() == Kind.DATE) {
      return a.kind() == Kind.DATE ? b : a;
    }
    return a.nanosPerTick() < b.nanosPerTick() ? a : b;
  }
}
