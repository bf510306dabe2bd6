package io.propolis.benchmarks.read;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Takes every value from a SerDe's row through its inspectors, each in the form that it prefers.
 */
final class InspectedValues {
  interface Visitor {
    long visit(Object value);
  }

  private InspectedValues() {}

  static Visitor ofFields(StructObjectInspector struct, int[] indexes, Digest digest) {
    StructField[] fields =
        Arrays.stream(indexes)
            .mapToObj(struct.getAllStructFieldRefs()::get)
            .toArray(StructField[]::new);
    Visitor[] visitors =
        Arrays.stream(fields)
            .map(field -> of(field.getFieldObjectInspector(), digest))
            .toArray(Visitor[]::new);
    return value -> {
      long sum = 0;
      for (int i = 0; i < fields.length; i++) {
        sum +=
            Digest.field(
                indexes[i], visit(visitors[i], struct.getStructFieldData(value, fields[i])));
      }
      return sum;
    };
  }

  private static long visit(Visitor visitor, @Nullable Object value) {
    return value == null ? 0 : visitor.visit(value);
  }

  private static Visitor of(ObjectInspector inspector, Digest digest) {
    if (inspector instanceof StructObjectInspector) {
      StructObjectInspector struct = (StructObjectInspector) inspector;
      return ofFields(
          struct, IntStream.range(0, struct.getAllStructFieldRefs().size()).toArray(), digest);
    }
    if (inspector instanceof ListObjectInspector) {
      ListObjectInspector list = (ListObjectInspector) inspector;
      Visitor element = of(list.getListElementObjectInspector(), digest);
      return value -> {
        long sum = 0;
        for (Object item : list.getList(value)) {
          sum = Digest.next(sum, visit(element, item));
        }
        return sum;
      };
    }
    if (inspector instanceof MapObjectInspector) {
      MapObjectInspector map = (MapObjectInspector) inspector;
      Visitor keys = of(map.getMapKeyObjectInspector(), digest);
      Visitor values = of(map.getMapValueObjectInspector(), digest);
      return value -> {
        long sum = 0;
        for (Map.Entry<?, ?> entry : map.getMap(value).entrySet()) {
          sum += Digest.entry(keys.visit(entry.getKey()), visit(values, entry.getValue()));
        }
        return sum;
      };
    }
    return scalar((PrimitiveObjectInspector) inspector, digest);
  }

  private static Visitor scalar(PrimitiveObjectInspector inspector, Digest digest) {
    boolean writable = inspector.preferWritable();
    switch (inspector.getPrimitiveCategory()) {
      case BOOLEAN:
        return value -> Digest.of(((BooleanObjectInspector) inspector).get(value) ? 1 : 0);
      case INT:
        return value -> Digest.of(((IntObjectInspector) inspector).get(value));
      case LONG:
        return value -> Digest.of(((LongObjectInspector) inspector).get(value));
      case DOUBLE:
        return value -> Digest.of(((DoubleObjectInspector) inspector).get(value));
      case DECIMAL:
        return value ->
            Digest.of(
                ((HiveDecimalWritable) inspector.getPrimitiveWritableObject(value))
                    .serialize64(inspector.scale()));
      case DATE:
        return value ->
            Digest.of(((DateWritableV2) inspector.getPrimitiveWritableObject(value)).getDays());
      case TIMESTAMP:
        return value ->
            Digest.of(((Timestamp) inspector.getPrimitiveJavaObject(value)).toEpochMilli());
      default:
        return !writable
            ? value -> digest.of((String) inspector.getPrimitiveJavaObject(value))
            : value -> {
              Text text = (Text) inspector.getPrimitiveWritableObject(value);
              return digest.of(text.getBytes(), 0, text.getLength());
            };
    }
  }
}
