package io.propolis.core.hive;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;

/** Calls a SQL function as Hive does. */
public final class FunctionCalls {
  /** An argument that is not a constant. */
  public record Varying(String type, Object value) {}

  private FunctionCalls() {}

  /**
   * Byte arrays are passed as binary, maps as properties and all else but numbers as constant text.
   */
  public static Object call(GenericUDF function, Object... arguments) throws HiveException {
    ObjectInspector result =
        function.initialize(
            Stream.of(arguments).map(FunctionCalls::inspector).toArray(ObjectInspector[]::new));
    return ObjectInspectorUtils.copyToStandardJavaObject(again(function, arguments), result);
  }

  /** For a function that has been called with arguments of the same kinds. */
  public static Object again(GenericUDF function, Object... arguments) throws HiveException {
    return function.evaluate(
        Stream.of(arguments)
            .map(FunctionCalls::value)
            .map(GenericUDF.DeferredJavaObject::new)
            .toArray(GenericUDF.DeferredObject[]::new));
  }

  private static String typeOf(Object argument) {
    if (argument instanceof Varying varying) {
      return varying.type();
    }
    return argument instanceof Integer
        ? "int"
        : argument instanceof Map
            ? "map<string,string>"
            : argument == null || argument instanceof byte[] ? "binary" : null;
  }

  private static ObjectInspector inspector(Object argument) {
    return typeOf(argument) == null
        ? PrimitiveObjectInspectorFactory.getPrimitiveWritableConstantObjectInspector(
            TypeInfoFactory.stringTypeInfo, value(argument))
        : TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
            TypeInfoUtils.getTypeInfoFromTypeString(typeOf(argument)));
  }

  private static Object value(Object argument) {
    return argument instanceof Varying varying
        ? varying.value()
        : typeOf(argument) == null ? new Text(argument.toString()) : argument;
  }
}
