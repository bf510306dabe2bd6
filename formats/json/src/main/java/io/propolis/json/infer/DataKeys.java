package io.propolis.json.infer;

import java.util.Collection;
import java.util.regex.Pattern;

/** Tells the objects whose keys are data, such as ids or dates, from those whose keys are names. */
final class DataKeys {
  private static final Pattern DATA_KEY =
      Pattern.compile(
          "[^\\p{L}]*[0-9][^\\p{L}]*|[\\p{XDigit}-]{16,}|[0-9-]{10}T.*|\\S+@\\S+\\.\\S+");
  private static final int MANY_KEYS = 16;
  private static final int MIN_SPARSE_KEYS = 20;
  private static final int SPARSENESS = 10;

  private DataKeys() {}

  /**
   * Keys that look like data, many keys of which each object has few, or like records under them.
   */
  static boolean inField(Shape object) {
    int keys = object.fields.size();
    return keys == 0
        || likeData(object) * 2 > keys
        || (keys >= MIN_SPARSE_KEYS && object.members * SPARSENESS < object.objects * keys)
        || holdsLikeRecords(object);
  }

  /** Tables are often wide and sparse, or have a column for each year, so a row takes more. */
  static boolean inRow(Shape row) {
    int keys = row.fields.size();
    return (keys > 1 && likeData(row) == keys && !repeatsKeys(row)) || holdsLikeRecords(row);
  }

  private static long likeData(Shape object) {
    return object.fields.keySet().stream().filter(key -> DATA_KEY.matcher(key).matches()).count();
  }

  private static boolean repeatsKeys(Shape object) {
    return object.objects > 1 && object.members * 2 > object.objects * object.fields.size();
  }

  /** Whether there are many values, all objects, and they share most of their own keys. */
  private static boolean holdsLikeRecords(Shape object) {
    Collection<Shape> values = object.fields.values();
    if (values.size() < MANY_KEYS
        || repeatsKeys(object)
        || !values.stream()
            .allMatch(value -> value.seen.isEmpty() || value.isOnly(Shape.Seen.OBJECT))) {
      return false;
    }
    long all = values.stream().mapToLong(value -> value.fields.size()).sum();
    long distinct =
        values.stream().flatMap(value -> value.fields.keySet().stream()).distinct().count();
    return distinct > 0 && all >= distinct * Math.min(values.size() / 2, MANY_KEYS);
  }
}
