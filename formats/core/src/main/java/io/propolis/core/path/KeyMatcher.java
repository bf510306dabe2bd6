package io.propolis.core.path;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the fields that a key of the data belongs to, for JSON, Avro and paths: exactly, else
 * loosely, else as {@code _col0} by position.
 */
public final class KeyMatcher {
  private final KeyRules rules;
  private final Map<String, int[]> exact = new HashMap<>();
  private final Map<String, int[]> loose = new HashMap<>();
  private final Map<String, int[]> positional = new HashMap<>();
  private final Set<String> pathStarts = new HashSet<>();

  public KeyMatcher(KeyRules rules) {
    this.rules = rules;
  }

  /** For one step of a path. Its key is field 0. */
  public static KeyMatcher of(String key, KeyRules rules) {
    KeyMatcher matcher = new KeyMatcher(rules);
    matcher.add(key, 0);
    return matcher;
  }

  public void add(String key, int field) {
    exact.merge(key, new int[] {field}, KeyMatcher::concat);
    loose.merge(foldCase(key), new int[] {field}, KeyMatcher::concat);
  }

  public void addPosition(int position, int field) {
    positional.put("_col" + position, new int[] {field});
  }

  public void addPathStart(String key) {
    pathStarts.add(foldCase(key));
  }

  public int size() {
    return exact.size();
  }

  public KeyMatch match(String key) {
    if (exact.containsKey(key)) {
      return new KeyMatch(exact.get(key), KeyMatch.EXACT);
    }
    String folded = foldCase(key);
    String undotted = rules.readsDotsAsUnderscores() ? folded.replace('.', '_') : folded;
    int[] fields = loose.containsKey(folded) ? loose.get(folded) : loose.get(undotted);
    if (fields != null) {
      return new KeyMatch(fields, KeyMatch.LOOSE);
    }
    if (positional.containsKey(key)) {
      return new KeyMatch(positional.get(key), KeyMatch.BY_POSITION);
    }
    return pathStarts.contains(folded) || pathStarts.contains(undotted)
        ? KeyMatch.ON_A_PATH
        : KeyMatch.UNKNOWN;
  }

  /** Through upper case too, so that letters with two lower-case forms, such as sigma, are one. */
  private String foldCase(String key) {
    if (!rules.ignoresCase()) {
      return key;
    }
    StringBuilder folded = new StringBuilder(key.length());
    key.codePoints()
        .forEach(
            letter -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(letter))));
    return folded.toString();
  }

  private static int[] concat(int[] first, int[] second) {
    return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }
}
