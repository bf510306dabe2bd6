package io.propolis.core.hive.function;

import io.propolis.core.TableException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/** What a function has planned for its last, optional argument: a map of table properties. */
public final class ByProperties<T> {
  private final int index;
  private final Function<Map<String, String>, T> planner;

  /**
   * Null if the properties are known beforehand. A vectorized task hides that a map is constant.
   */
  private final @Nullable MapObjectInspector varying;

  private Map<String, String> properties = Collections.emptyMap();
  private T plan;

  public ByProperties(
      ObjectInspector[] arguments, int index, Function<Map<String, String>, T> planner) {
    this.index = index;
    this.planner = planner;
    MapObjectInspector map =
        index < arguments.length ? (MapObjectInspector) arguments[index] : null;
    if (map != null && Signature.isConstant(map)) {
      properties = read(map, ((ConstantObjectInspector) map).getWritableConstantValue());
      map = null;
    }
    varying = map;
    plan = planner.apply(properties);
  }

  public T of(Call call) {
    if (varying != null) {
      Map<String, String> given = read(varying, call.object(index));
      if (!given.equals(properties)) {
        plan = planner.apply(given);
        properties = given;
      }
    }
    return plan;
  }

  private static Map<String, String> read(MapObjectInspector inspector, Object map) {
    Map<String, String> texts = new HashMap<>();
    inspector
        .getMap(map)
        .forEach(
            (name, value) -> {
              if (name == null || value == null) {
                throw new TableException("A property's name or value is NULL");
              }
              texts.put(
                  text(inspector.getMapKeyObjectInspector(), name),
                  text(inspector.getMapValueObjectInspector(), value));
            });
    return texts;
  }

  private static String text(ObjectInspector inspector, Object value) {
    return PrimitiveObjectInspectorUtils.getString(value, (PrimitiveObjectInspector) inspector);
  }
}
