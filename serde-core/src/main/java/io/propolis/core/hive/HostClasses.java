package io.propolis.core.hive;

/** Tells hosts apart by the classes that they have. */
final class HostClasses {
  private HostClasses() {}

  static boolean has(String className) {
    try {
      Class.forName(className, false, HostClasses.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
