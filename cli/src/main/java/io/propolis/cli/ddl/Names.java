package io.propolis.cli.ddl;

import java.util.Locale;
import java.util.Set;

/** Makes names that every host takes. */
public final class Names {
  private static final int MAX_LENGTH = 60;

  private Names() {}

  static boolean isLegal(String name) {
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
  static String unique(String name, Set<String> taken) {
    String candidate = name;
    for (int number = 2; !taken.add(candidate); number++) {
      candidate = name + "_" + number;
    }
    return candidate;
  }
}
