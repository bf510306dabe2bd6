package io.propolis.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;

/**
 * Has Hive hand over each row as cells, so that a tab in a value cannot be taken for a separator.
 */
public final class CellFormatter implements FetchFormatter<List<@Nullable String>> {
  @Override
  public void initialize(Configuration conf, Properties properties) {}

  @Override
  public List<@Nullable String> convert(Object row, ObjectInspector inspector) {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    List<@Nullable String> cells = new ArrayList<>();
    for (StructField field : struct.getAllStructFieldRefs()) {
      cells.add(text(struct.getStructFieldData(row, field), field.getFieldObjectInspector()));
    }
    return cells;
  }

  private static @Nullable String text(@Nullable Object value, ObjectInspector inspector) {
    if (value == null) {
      return null;
    }
    if (!(inspector instanceof PrimitiveObjectInspector)) {
      return SerDeUtils.getJSONString(value, inspector);
    }
    PrimitiveObjectInspector primitive = (PrimitiveObjectInspector) inspector;
    Object writable = primitive.getPrimitiveWritableObject(value);
    if (writable instanceof HiveDecimalWritable) {
      return ((HiveDecimalWritable) writable).toFormatString(primitive.scale());
    }
    if (writable instanceof BytesWritable) {
      byte[] bytes = ((BytesWritable) writable).copyBytes();
      String text = new String(bytes, UTF_8);
      return Arrays.equals(text.getBytes(UTF_8), bytes)
          ? text
          : "0x" + writable.toString().replace(" ", "");
    }
    return writable == null || writable instanceof NullWritable ? null : writable.toString();
  }

  @Override
  public void close() {}
}
