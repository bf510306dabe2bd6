package io.propolis.core.hive.function;

import io.propolis.core.path.PathStep;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;

/** The arguments of one call of a function, none of them NULL. */
public class Call {
  private final ObjectInspector[] inspectors;
  private final Object[] values;

  public Call(ObjectInspector[] inspectors) {
    this.inspectors = inspectors;
    this.values = new Object[inspectors.length];
  }

  void set(int index, Object value) {
    values[index] = value;
  }

  public Object object(int index) {
    return values[index];
  }

  public String text(int index) {
    return PrimitiveObjectInspectorUtils.getString(
        values[index], (PrimitiveObjectInspector) inspectors[index]);
  }

  public List<PathStep> path(int index) {
    return Signature.path(text(index));
  }

  /** The bytes of a binary, or the UTF-8 of text. */
  public BinaryComparable bytes(int index) {
    Object writable =
        ((PrimitiveObjectInspector) inspectors[index]).getPrimitiveWritableObject(values[index]);
    return writable instanceof BinaryComparable
        ? (BinaryComparable) writable
        : new Text(text(index));
  }
}
