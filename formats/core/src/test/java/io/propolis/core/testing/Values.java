package io.propolis.core.testing;

import static java.util.Objects.requireNonNull;

import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.vector.Vectors;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.AbstractMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;

/** Turns vectors into plain Java values, and checks on the way that they are dense. */
public final class Values {
  private Values() {}

  /** A union is an entry of its tag and value, binary is hex, and a struct is a list. */
  public static Object at(ColumnType type, ColumnVector vector, int slot) {
    int row = vector.isRepeating ? 0 : slot;
    if (!vector.noNulls && vector.isNull[row]) {
      return null;
    }
    List<ColumnType> children = type.children();
    return switch (type.kind()) {
      case BOOLEAN -> ((LongColumnVector) vector).vector[row] != 0;
      case TINYINT, SMALLINT, INT, BIGINT -> ((LongColumnVector) vector).vector[row];
      case FLOAT, DOUBLE -> ((DoubleColumnVector) vector).vector[row];
      case DECIMAL -> Vectors.decimalAt(vector, row, type.scale());
      case BINARY -> HexFormat.of().formatHex(Vectors.bytesAt(vector, row));
      case DATE -> LocalDate.ofEpochDay(((LongColumnVector) vector).vector[row]);
      case TIMESTAMP, TIMESTAMPTZ ->
          LocalDateTime.ofEpochSecond(
              Vectors.secondAt(vector, row), Vectors.nanoAt(vector, row), ZoneOffset.UTC);
      case ARRAY ->
          slots((ListColumnVector) vector, row)
              .mapToObj(i -> at(children.get(0), ((ListColumnVector) vector).child, i))
              .toList();
      case MAP -> map(children, (MapColumnVector) vector, row);
      case STRUCT -> row(type, ((StructColumnVector) vector).fields, row);
      case UNION -> {
        UnionColumnVector union = (UnionColumnVector) vector;
        yield new AbstractMap.SimpleEntry<>(
            union.tags[row], at(children.get(union.tags[row]), union.fields[union.tags[row]], row));
      }
      default -> Vectors.stringAt(vector, row);
    };
  }

  public static List<Object> row(ColumnType struct, ColumnVector[] fields, int row) {
    return IntStream.range(0, fields.length)
        .mapToObj(i -> fields[i] == null ? null : at(struct.children().get(i), fields[i], row))
        .toList();
  }

  /** What a row holds in a column or struct field. */
  static Object in(Column place, List<Object> row) {
    if (place.parent() == null) {
      return row;
    }
    List<?> struct = (List<?>) in(place.parent(), row);
    return struct == null ? null : struct.get(place.index());
  }

  private static Map<Object, Object> map(List<ColumnType> types, MapColumnVector map, int row) {
    Map<Object, Object> entries = new LinkedHashMap<>();
    slots(map, row)
        .forEach(
            i ->
                entries.put(
                    requireNonNull(at(types.get(0), map.keys, i)),
                    at(types.get(1), map.values, i)));
    if (entries.size() != map.lengths[row]) {
      throw new AssertionError("a map repeats a key");
    }
    return entries;
  }

  private static IntStream slots(MultiValuedColumnVector parent, int row) {
    long end = parent.offsets[row] + parent.lengths[row];
    if (parent.offsets[row] != (row == 0 ? 0 : parent.offsets[row - 1] + parent.lengths[row - 1])
        || end > parent.childCount) {
      throw new AssertionError("children are not dense at slot " + row);
    }
    return IntStream.range((int) parent.offsets[row], (int) end);
  }
}
