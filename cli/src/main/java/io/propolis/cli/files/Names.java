package io.propolis.cli.files;

import io.propolis.core.infer.SqlNames;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Makes names that every host takes, each unlike the others. */
public final class Names {
  private static final int MAX_LENGTH = 60;

  private final Set<String> taken = new HashSet<>();

  /**
   * Where the search for a free number goes on, or many names of one stem would take quadratic
   * time.
   */
  private final Map<String, Integer> nextNumber = new HashMap<>();

  public Names(Collection<String> reserved) {
    taken.addAll(reserved);
  }

  public void reserve(String name) {
    taken.add(name);
  }

  public boolean isTaken(String name) {
    return taken.contains(name);
  }

  public static boolean isLegal(String name) {
    return name.length() <= MAX_LENGTH && SqlNames.isLegal(name);
  }

  /** Keeps what it can of the text: letters of any script, and digits. */
  public static String legal(String text, String fallback) {
    StringBuilder kept = new StringBuilder();
    Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFC)
        .replaceAll("\\p{M}", "")
        .codePoints()
        .forEach(c -> kept.append(SqlNames.isLegal(c) ? (char) c : '_'));
    String plain = kept.toString().replaceAll("_+", "_").replaceAll("^_|_$", "");
    return plain.isEmpty()
        ? fallback
        : plain.substring(0, Math.min(plain.length(), MAX_LENGTH - 6));
  }

  /** For a table, whose name can have only Latin letters with no accents. */
  public static String ascii(String text, String fallback) {
    return legal(
        Normalizer.normalize(text, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .replaceAll("\\W", "_"),
        fallback);
  }

  /** Adds a number to the name if it is taken, and then takes it. */
  public String unique(String name) {
    String candidate = name;
    while (!taken.add(candidate)) {
      candidate = name + "_" + nextNumber.merge(name, 2, (last, first) -> last + 1);
    }
    return candidate;
  }
}
