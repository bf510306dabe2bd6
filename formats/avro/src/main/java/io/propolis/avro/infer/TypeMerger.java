package io.propolis.avro.infer;

import static java.util.stream.Collectors.toList;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a type that holds the values of two Avro files. */
final class TypeMerger {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);

  private TypeMerger() {}

  static ColumnType merge(ColumnType a, ColumnType b) {
    if (a.equals(b) || b.kind() == Kind.VOID) {
      return a;
    }
    if (a.kind() == Kind.VOID) {
      return b;
    }
    if (a.kind().isNumber() && b.kind().isNumber()) {
      return numbers(a, b);
    }
    if (a.kind().isTime() && b.kind().isTime()) {
      return times(a, b);
    }
    Set<Kind> kinds = EnumSet.of(a.kind(), b.kind());
    if (kinds.equals(EnumSet.of(Kind.STRUCT))) {
      return structs(a, b);
    }
    if (kinds.equals(EnumSet.of(Kind.ARRAY))) {
      return ColumnType.array(merge(a.children().get(0), b.children().get(0)));
    }
    if (kinds.equals(EnumSet.of(Kind.MAP))) {
      return ColumnType.map(STRING, merge(a.children().get(1), b.children().get(1)));
    }
    if (kinds.equals(EnumSet.of(Kind.BINARY, Kind.STRING))) {
      return ColumnType.of(Kind.BINARY);
    }
    // Bytes are the one kind of value that text cannot always hold.
    List<ColumnType> branches =
        Stream.of(a, b)
            .flatMap(type -> type.kind() == Kind.UNION ? type.children().stream() : Stream.of(type))
            .distinct()
            .collect(toList());
    return branches.contains(ColumnType.of(Kind.BINARY)) || kinds.contains(Kind.UNION)
        ? ColumnType.union(branches)
        : STRING;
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

  /** Fields match in any letter case, as they do when the table is read. */
  private static ColumnType structs(ColumnType a, ColumnType b) {
    List<String> names = new ArrayList<>(a.names());
    List<ColumnType> types = new ArrayList<>(a.children());
    for (int i = 0; i < b.names().size(); i++) {
      String name = b.names().get(i);
      int index =
          IntStream.range(0, names.size())
              .filter(known -> names.get(known).equalsIgnoreCase(name))
              .findFirst()
              .orElse(-1);
      if (index < 0) {
        names.add(name);
        types.add(b.children().get(i));
      } else {
        types.set(index, merge(types.get(index), b.children().get(i)));
      }
    }
    return ColumnType.struct(names, types);
  }
}
