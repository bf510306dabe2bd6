package io.propolis.core.hive;

import java.util.List;
import java.util.Map;

/**
 * Calls the getters whose return types differ between versions of Hive, and so cannot be linked.
 */
final class Drift {
  private Drift() {}

  static List<?> list(Object target, String getter) {
    return (List<?>) call(target, getter);
  }

  static Map<?, ?> map(Object target, String getter) {
    return (Map<?, ?>) call(target, getter);
  }

  private static Object call(Object target, String getter) {
    try {
      return target.getClass().getMethod(getter).invoke(target);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(
          "This version of Hive has no usable " + target.getClass().getSimpleName() + "." + getter,
          e);
    }
  }
}
