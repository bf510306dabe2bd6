package io.propolis.core.infer;

import java.util.Locale;

/** The names that every Hive and Spark takes for a column, and for a field inside one. */
public final class SqlNames {
  private SqlNames() {}

  /**
   * Letters of any script, digits and _. Hive's parser of types tests one UTF-16 unit at a time.
   */
  public static boolean isLegal(String name) {
    return !name.isEmpty() && name.toLowerCase(Locale.ROOT).chars().allMatch(SqlNames::isLegal);
  }

  public static boolean isLegal(int unit) {
    return unit == '_' || (Character.isBmpCodePoint(unit) && Character.isLetterOrDigit(unit));
  }
}
