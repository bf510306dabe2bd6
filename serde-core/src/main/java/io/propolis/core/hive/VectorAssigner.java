package io.propolis.core.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.core.hive.drift.TimeWritables;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.RowEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Copies a value from any of Hive's object forms into a vector, where the encoders take it from.
 */
public final class VectorAssigner {
  /** Stores one value that is not null. */
  public interface Body {
    void assign(Object value, ColumnVector vector, int row);
  }

  private interface Conversion {
    boolean put(Object value, ColumnVector vector, int row);
  }

  /** Stores the values of a column of dates or timestamps. */
  public interface Times {
    Body of(Column column, PrimitiveObjectInspector inspector);
  }

  private final Body body;

  /** Stores times as the host counts them. */
  public VectorAssigner(Column column, ObjectInspector inspector, Table table) {
    this(column, inspector, table, VectorAssigner::hostTimes);
  }

  public VectorAssigner(Column column, ObjectInspector inspector, Table table, Times times) {
    body =
        inspector instanceof PrimitiveObjectInspector
            ? scalar(column, (PrimitiveObjectInspector) inspector, table, times)
            : nested(column, inspector, table, times);
  }

  /** The vector may refer to the value's bytes. */
  public void assign(@Nullable Object value, ColumnVector vector, int row) {
    if (value == null) {
      Vectors.setNull(vector, row);
    } else {
      body.assign(value, vector, row);
    }
  }

  private static Body scalar(
      Column column, PrimitiveObjectInspector inspector, Table table, Times times) {
    Kind kind = HiveTypes.of(inspector).kind();
    if (kind == Kind.VOID) {
      return (value, vector, row) -> Vectors.setNull(vector, row);
    }
    if (column.kind().isTime()) {
      return times.of(column, inspector);
    }
    require(!kind.isTime(), column, inspector);
    Conversion conversion =
        conversion(kind, inspector, ValueSink.of(column, table, table.timeZoneOr(Zone.UTC)));
    return (value, vector, row) -> {
      if (!conversion.put(value, vector, row)) {
        throw RowEncoder.cannotWrite(
            column,
            Excerpt.of(String.valueOf(inspector.getPrimitiveJavaObject(value)))
                + " does not fit "
                + column.type());
      }
    };
  }

  public static Body hostTimes(Column column, PrimitiveObjectInspector inspector) {
    Kind kind = HiveTypes.of(inspector).kind();
    require(column.kind() == kind, column, inspector);
    return (value, vector, row) -> TimeWritables.HOST.store(kind, value, inspector, vector, row);
  }

  private static Conversion conversion(
      Kind kind, PrimitiveObjectInspector inspector, ValueSink sink) {
    switch (kind) {
      case BOOLEAN:
        return (value, vector, row) ->
            sink.putBoolean(vector, row, ((BooleanObjectInspector) inspector).get(value));
      case FLOAT:
        return (value, vector, row) ->
            sink.putFloat(vector, row, ((FloatObjectInspector) inspector).get(value));
      case DOUBLE:
        return (value, vector, row) ->
            sink.putDouble(vector, row, ((DoubleObjectInspector) inspector).get(value));
      case DECIMAL:
        return (value, vector, row) -> {
          // Hive's inspector gives null for a value that its own type cannot hold.
          HiveDecimal decimal =
              ((HiveDecimalObjectInspector) inspector).getPrimitiveJavaObject(value);
          if (decimal == null) {
            return false;
          }
          return Math.max(decimal.precision(), decimal.scale()) <= ColumnType.MAX_COMPACT_PRECISION
              ? sink.putDecimal(
                  vector,
                  row,
                  decimal.scaleByPowerOfTen(decimal.scale()).longValue(),
                  decimal.scale())
              : sink.putDecimal(vector, row, decimal.bigDecimalValue());
        };
      case STRING:
        return (value, vector, row) -> {
          Text text = ((StringObjectInspector) inspector).getPrimitiveWritableObject(value);
          return sink.putText(vector, row, text.getBytes(), 0, text.getLength());
        };
      case VARCHAR:
      case CHAR:
        return (value, vector, row) ->
            sink.putText(vector, row, PrimitiveObjectInspectorUtils.getString(value, inspector));
      case BINARY:
        return (value, vector, row) -> {
          BytesWritable bytes =
              ((BinaryObjectInspector) inspector).getPrimitiveWritableObject(value);
          return sink.putBytes(vector, row, bytes.getBytes(), 0, bytes.getLength());
        };
      default:
        return (value, vector, row) ->
            sink.putLong(vector, row, PrimitiveObjectInspectorUtils.getLong(value, inspector));
    }
  }

  private static Body nested(Column column, ObjectInspector inspector, Table table, Times times) {
    if (inspector instanceof ListObjectInspector) {
      require(column.kind() == Kind.ARRAY, column, inspector);
      return list(column, (ListObjectInspector) inspector, table, times);
    }
    if (inspector instanceof MapObjectInspector) {
      require(column.kind() == Kind.MAP, column, inspector);
      return map(column, (MapObjectInspector) inspector, table, times);
    }
    if (inspector instanceof UnionObjectInspector) {
      require(column.kind() == Kind.UNION, column, inspector);
      return union(column, (UnionObjectInspector) inspector, table, times);
    }
    require(column.kind() == Kind.STRUCT, column, inspector);
    return struct(column, (StructObjectInspector) inspector, table, times);
  }

  private static Body list(Column column, ListObjectInspector inspector, Table table, Times times) {
    VectorAssigner element =
        new VectorAssigner(
            column.child(0), inspector.getListElementObjectInspector(), table, times);
    return (value, vector, row) -> {
      ListColumnVector list = (ListColumnVector) vector;
      List<?> items = inspector.getList(value);
      if (items == null) {
        Vectors.setNull(list, row);
        return;
      }
      int first = list.childCount;
      for (Object item : items) {
        element.assign(item, list.child, Vectors.addElement(list));
      }
      Vectors.closeChildren(list, row, first);
    };
  }

  private static Body map(Column column, MapObjectInspector inspector, Table table, Times times) {
    VectorAssigner keys =
        new VectorAssigner(column.child(0), inspector.getMapKeyObjectInspector(), table, times);
    VectorAssigner values =
        new VectorAssigner(column.child(1), inspector.getMapValueObjectInspector(), table, times);
    return (value, vector, row) -> {
      MapColumnVector map = (MapColumnVector) vector;
      Map<?, ?> entries = inspector.getMap(value);
      if (entries == null) {
        Vectors.setNull(map, row);
        return;
      }
      int first = map.childCount;
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        int slot = Vectors.addEntry(map);
        keys.assign(entry.getKey(), map.keys, slot);
        values.assign(entry.getValue(), map.values, slot);
      }
      Vectors.closeChildren(map, row, first);
    };
  }

  private static Body struct(
      Column column, StructObjectInspector inspector, Table table, Times times) {
    StructField[] fields = inspector.getAllStructFieldRefs().toArray(new StructField[0]);
    VectorAssigner[] assigners =
        children(
            column,
            Arrays.stream(fields).map(StructField::getFieldObjectInspector).collect(toList()),
            inspector,
            table,
            times);
    return (value, vector, row) -> {
      ColumnVector[] vectors = ((StructColumnVector) vector).fields;
      for (int i = 0; i < assigners.length; i++) {
        assigners[i].assign(inspector.getStructFieldData(value, fields[i]), vectors[i], row);
      }
      vector.isNull[row] = false;
    };
  }

  private static Body union(
      Column column, UnionObjectInspector inspector, Table table, Times times) {
    VectorAssigner[] branches =
        children(column, inspector.getObjectInspectors(), inspector, table, times);
    return (value, vector, row) -> {
      int tag = inspector.getTag(value);
      branches[tag].assign(inspector.getField(value), Vectors.selectBranch(vector, row, tag), row);
    };
  }

  private static VectorAssigner[] children(
      Column column,
      List<ObjectInspector> inspectors,
      ObjectInspector parent,
      Table table,
      Times times) {
    require(inspectors.size() == column.children().size(), column, parent);
    return column.children().stream()
        .map(child -> new VectorAssigner(child, inspectors.get(child.index()), table, times))
        .toArray(VectorAssigner[]::new);
  }

  private static void require(boolean matches, Column column, ObjectInspector inspector) {
    if (!matches) {
      throw RowEncoder.cannotWrite(
          column, "it is a " + column.type() + ", but was given a " + inspector.getTypeName());
    }
  }
}
