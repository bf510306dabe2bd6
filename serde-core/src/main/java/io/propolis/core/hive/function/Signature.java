package io.propolis.core.hive.function;

import io.propolis.core.DataException;
import io.propolis.core.path.PathStep;
import io.propolis.core.text.Excerpt;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/** The arguments that a function takes, checked when a query is compiled. */
public final class Signature {
  public enum Argument {
    BINARY("a BINARY"),
    TEXT("a STRING"),
    CONSTANT_TEXT("a constant STRING"),
    TEXT_OR_BINARY("a STRING or BINARY"),
    PROPERTIES("a map of properties, as in map('propolis.invalid', 'null')"),
    SCALAR("a number, text or other scalar"),
    ANY("anything");

    private final String description;

    Argument(String description) {
      this.description = description;
    }

    private boolean takes(ObjectInspector inspector) {
      if (this == PROPERTIES && inspector instanceof MapObjectInspector) {
        MapObjectInspector map = (MapObjectInspector) inspector;
        return TEXT.takes(map.getMapKeyObjectInspector())
            && SCALAR.takes(map.getMapValueObjectInspector());
      }
      if (!(inspector instanceof PrimitiveObjectInspector)) {
        return this == ANY;
      }
      String category = ((PrimitiveObjectInspector) inspector).getPrimitiveCategory().name();
      boolean text = category.equals("STRING") || category.endsWith("CHAR");
      boolean untypedNull = category.equals("VOID");
      switch (this) {
        case BINARY:
          return untypedNull || category.equals("BINARY");
        case TEXT:
          return untypedNull || text;
        case CONSTANT_TEXT:
          return text && isConstant(inspector);
        case PROPERTIES:
          return false;
        case TEXT_OR_BINARY:
          return untypedNull || text || category.equals("BINARY");
        default:
          return true;
      }
    }
  }

  private Signature() {}

  public static void check(
      String function, ObjectInspector[] given, int required, Argument... expected)
      throws UDFArgumentException {
    if (given.length < required || given.length > expected.length) {
      throw new UDFArgumentLengthException(
          function
              + " takes "
              + required
              + (required == expected.length ? "" : " to " + expected.length)
              + " argument(s), not "
              + given.length);
    }
    for (int i = 0; i < given.length; i++) {
      if (!expected[i].takes(given[i])) {
        throw new UDFArgumentTypeException(
            i,
            function
                + ": argument "
                + (i + 1)
                + " must be "
                + expected[i].description
                + ", not "
                + given[i].getTypeName());
      }
    }
  }

  public static boolean isConstant(ObjectInspector inspector) {
    return inspector instanceof ConstantObjectInspector
        && ((ConstantObjectInspector) inspector).getWritableConstantValue() != null;
  }

  public static String constant(ObjectInspector inspector) {
    return ((ConstantObjectInspector) inspector).getWritableConstantValue().toString();
  }

  public static List<PathStep> path(String text) {
    try {
      return PathStep.parse(text);
    } catch (IllegalArgumentException e) {
      throw new DataException(Excerpt.of(text) + " is not a path: " + e.getMessage());
    }
  }

  /** The choice whose name a constant argument gives. */
  public static <E extends Enum<E>> E choice(
      String function, ObjectInspector[] given, int index, Set<E> choices)
      throws UDFArgumentException {
    String word = constant(given[index]);
    return choices.stream()
        .filter(choice -> choice.toString().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(
            () ->
                new UDFArgumentTypeException(
                    index,
                    function
                        + ": argument "
                        + (index + 1)
                        + " must be one of "
                        + choices.toString().toLowerCase(Locale.ROOT)
                        + ", not "
                        + Excerpt.of(word)));
  }
}
