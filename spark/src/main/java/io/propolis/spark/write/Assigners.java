package io.propolis.spark.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.time.EpochUnit;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.spark.table.SourceOptions;
import io.propolis.spark.table.SparkTypes;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;

/** The assigner of each type, for values that are not null. */
final class Assigners {
  private Assigners() {}

  static RowAssigner of(DataType type, RowAssigner[] children, SourceOptions options) {
    ColumnType own = SparkTypes.of(type);
    String pattern = options.patternOf(own.kind());
    if (pattern != null) {
      return formatted(
          own.kind(), DateTimeFormatter.ofPattern(pattern, Locale.US), options.zone().id());
    }
    switch (own.kind()) {
      case STRUCT:
        return (from, ordinal, to, slot) ->
            fields(
                children,
                from.getStruct(ordinal, children.length),
                ((StructColumnVector) to).fields,
                slot);
      case ARRAY:
        return (from, ordinal, to, slot) ->
            array(children[0], from.getArray(ordinal), (ListColumnVector) to, slot);
      case MAP:
        return (from, ordinal, to, slot) ->
            map(children, from.getMap(ordinal), (MapColumnVector) to, slot);
      case JSON:
        return (from, ordinal, to, slot) ->
            setBytes(to, slot, from.get(ordinal, type).toString().getBytes(UTF_8));
      default:
        return scalar(own);
    }
  }

  static void fields(RowAssigner[] fields, InternalRow row, ColumnVector[] to, int slot) {
    for (int i = 0; i < fields.length; i++) {
      fields[i].assign(row, i, to[i], slot);
    }
  }

  private static void array(
      RowAssigner element, ArrayData values, ListColumnVector list, int slot) {
    int first = list.childCount;
    for (int i = 0; i < values.numElements(); i++) {
      element.assign(values, i, list.child, Vectors.addElement(list));
    }
    Vectors.closeChildren(list, slot, first);
  }

  private static void map(RowAssigner[] parts, MapData entries, MapColumnVector map, int slot) {
    int first = map.childCount;
    for (int i = 0; i < entries.numElements(); i++) {
      int entry = Vectors.addEntry(map);
      parts[0].assign(entries.keyArray(), i, map.keys, entry);
      parts[1].assign(entries.valueArray(), i, map.values, entry);
    }
    Vectors.closeChildren(map, slot, first);
  }

  private static RowAssigner scalar(ColumnType type) {
    switch (type.kind()) {
      case BOOLEAN:
        return (from, ordinal, to, slot) ->
            Vectors.setLong(to, slot, from.getBoolean(ordinal) ? 1 : 0);
      case TINYINT:
        return (from, ordinal, to, slot) -> Vectors.setLong(to, slot, from.getByte(ordinal));
      case SMALLINT:
        return (from, ordinal, to, slot) -> Vectors.setLong(to, slot, from.getShort(ordinal));
      case INT:
      case DATE:
        return (from, ordinal, to, slot) -> Vectors.setLong(to, slot, from.getInt(ordinal));
      case BIGINT:
        return (from, ordinal, to, slot) -> Vectors.setLong(to, slot, from.getLong(ordinal));
      case FLOAT:
        return (from, ordinal, to, slot) ->
            ((DoubleColumnVector) to).vector[slot] = from.getFloat(ordinal);
      case DOUBLE:
        return (from, ordinal, to, slot) ->
            ((DoubleColumnVector) to).vector[slot] = from.getDouble(ordinal);
      case DECIMAL:
        return (from, ordinal, to, slot) ->
            setDecimal(to, slot, from.getDecimal(ordinal, type.size(), type.scale()));
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return (from, ordinal, to, slot) -> {
          long micros = from.getLong(ordinal);
          Vectors.setTime(
              to, slot, EpochUnit.MICROS.secondOf(micros), EpochUnit.MICROS.nanoOf(micros));
        };
      case BINARY:
        return (from, ordinal, to, slot) -> setBytes(to, slot, from.getBinary(ordinal));
      default:
        return (from, ordinal, to, slot) ->
            setBytes(to, slot, from.getUTF8String(ordinal).getBytes());
    }
  }

  private static RowAssigner formatted(Kind kind, DateTimeFormatter pattern, ZoneId zone) {
    return (from, ordinal, to, slot) -> {
      TemporalAccessor time =
          kind == Kind.DATE
              ? LocalDate.ofEpochDay(from.getInt(ordinal)).atStartOfDay()
              : kind == Kind.TIMESTAMP
                  ? DateTimeUtils.microsToLocalDateTime(from.getLong(ordinal))
                  : DateTimeUtils.microsToInstant(from.getLong(ordinal)).atZone(zone);
      setBytes(to, slot, pattern.format(time).getBytes(UTF_8));
    };
  }

  private static void setDecimal(ColumnVector vector, int slot, Decimal value) {
    if (vector instanceof LongColumnVector) {
      Vectors.setLong(vector, slot, value.toUnscaledLong());
    } else {
      ((DecimalColumnVector) vector).vector[slot].set(HiveDecimal.create(value.toJavaBigDecimal()));
    }
  }

  private static void setBytes(ColumnVector vector, int slot, byte[] bytes) {
    ((BytesColumnVector) vector).setRef(slot, bytes, 0, bytes.length);
  }
}
