package io.propolis.spark.drift;

import io.propolis.core.TableException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Calls the methods that have a Seq in their signature, which is another class in each Scala. */
public final class ByName {
  private ByName() {}

  public static Object call(Object target, String name, Object... arguments) {
    return invoke(target.getClass(), target, name, arguments);
  }

  public static Object callStatic(String className, String name, Object... arguments) {
    try {
      return invoke(Class.forName(className), null, name, arguments);
    } catch (ClassNotFoundException e) {
      throw new TableException("This needs " + className + ", which is not on Spark's class path");
    }
  }

  private static Object invoke(
      Class<?> type, @Nullable Object target, String name, Object... arguments) {
    Method method =
        Arrays.stream(type.getMethods())
            .filter(candidate -> candidate.getName().equals(name) && takes(candidate, arguments))
            .findFirst()
            .orElseThrow(
                () ->
                    new LinkageError(
                        "This version of Spark has no " + type.getSimpleName() + "." + name));
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot call " + method, e);
    }
  }

  private static boolean takes(Method method, Object... arguments) {
    Class<?>[] types = method.getParameterTypes();
    return types.length == arguments.length
        && IntStream.range(0, types.length)
            .allMatch(i -> types[i].isPrimitive() || types[i].isInstance(arguments[i]));
  }
}
