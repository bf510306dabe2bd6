package io.propolis.core.table;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Suggests what a misspelled name may have meant. */
public final class Spelling {
  private Spelling() {}

  public static String nearest(String word, Collection<String> candidates) {
    return candidates.stream()
        .min(Comparator.comparingInt(candidate -> editDistance(word, candidate)))
        .orElse("");
  }

  public static int editDistance(String from, String to) {
    int[] distances = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = distances[0];
      distances[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = distances[j];
        distances[j] = Math.min(replace, Math.min(distances[j], distances[j - 1]) + 1);
      }
    }
    return distances[to.length()];
  }
}
