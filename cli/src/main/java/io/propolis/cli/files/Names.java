package io.propolis.cli.files;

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
    return name.matches("[A-Za-z0-9_]{1," + MAX_LENGTH + "}");
  }

  /** Keeps what it can of the text: letters without their accents, and digits. */
  public static String legal(String text, String fallback) {
    String plain =
        java.text.Normalizer.normalize(text, java.text.Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "_")
            .replaceAll("^_|_$", "");
    return plain.isEmpty()
        ? fallback
        : plain.substring(0, Math.min(plain.length(), MAX_LENGTH - 6));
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
