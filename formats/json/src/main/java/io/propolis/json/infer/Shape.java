package io.propolis.json.infer;

import io.propolis.core.path.KeyMatcher;
import io.propolis.json.decode.Key;
import io.propolis.json.decode.KeyTable;
import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that has been seen at one place in the records. Its size is bounded, however many records
 * there are.
 */
final class Shape implements Serializable {
  private static final long serialVersionUID = 1L;

  /** More keys than this make an object a map. */
  static final int MAX_FIELDS = 300;

  enum Seen {
    BOOLEAN,
    NUMBER,
    QUOTED_NUMBER,
    EMPTY_TEXT,
    DATE,
    WALL_CLOCK,
    INSTANT,
    TWITTER_TIME,
    RFC_1123_TIME,
    TEXT,
    ARRAY,
    OBJECT
  }

  final Numbers numbers = new Numbers();
  final LinkedHashMap<String, Shape> fields = new LinkedHashMap<>();
  final EnumSet<Seen> seen = EnumSet.noneOf(Seen.class);
  boolean hasNanos;
  long objects;
  long members;
  @Nullable Shape element;

  /** Once an object is known to be a map, its values have one shape and its keys are forgotten. */
  @Nullable Shape values;

  /** The fields by the numbers that {@link #keys} gives them. */
  private transient @Nullable Shape @Nullable [] byIndex;

  private transient @Nullable KeyTable keys;

  void add(Seen kind) {
    seen.add(kind);
  }

  boolean has(Seen kind) {
    return seen.contains(kind);
  }

  /** Whether something has been seen, and nothing but these kinds and empty text. */
  boolean isOnly(Seen... kinds) {
    Set<Seen> filled = EnumSet.copyOf(seen);
    filled.remove(Seen.EMPTY_TEXT);
    return !filled.isEmpty() && Arrays.asList(kinds).containsAll(filled);
  }

  KeyTable keys(KeyMatcher noFields) {
    if (keys == null) {
      keys = new KeyTable(noFields);
    }
    return keys;
  }

  /** Null for a key that has no field yet. */
  @Nullable Shape field(Key key) {
    int index = key.index;
    if (byIndex != null && index >= 0 && index < byIndex.length && byIndex[index] != null) {
      return byIndex[index];
    }
    Shape field = fields.get(key.name);
    if (field != null && index >= 0) {
      @Nullable Shape[] known = byIndex == null ? new Shape[0] : byIndex;
      byIndex = index < known.length ? known : Arrays.copyOf(known, 2 * index + 8);
      byIndex[index] = field;
    }
    return field;
  }

  Shape element() {
    if (element == null) {
      element = new Shape();
    }
    return element;
  }

  Shape becomeMap() {
    Shape merged = values == null ? new Shape() : values;
    fields.values().forEach(merged::addAll);
    fields.clear();
    byIndex = null;
    keys = null;
    values = merged;
    return merged;
  }

  void addAll(Shape other) {
    addAll(other, MAX_FIELDS);
  }

  void addAll(Shape other, int maxFields) {
    seen.addAll(other.seen);
    numbers.addAll(other.numbers);
    hasNanos |= other.hasNanos;
    objects += other.objects;
    members += other.members;
    if (other.element != null) {
      element().addAll(other.element);
    }
    other.fields.forEach(
        (key, shape) -> fields.computeIfAbsent(key, name -> new Shape()).addAll(shape));
    if (values != null || other.values != null || fields.size() > maxFields) {
      becomeMap().addAll(other.values == null ? new Shape() : other.values);
    }
  }
}
