package io.propolis.json.infer;

import static java.util.stream.Collectors.toList;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that has been seen at one place in the records. Its size is bounded, however many records
 * there are.
 */
final class Shape {
  enum Seen {
    BOOLEAN,
    NUMBER,
    QUOTED_NUMBER,
    EMPTY_TEXT,
    DATE,
    WALL_CLOCK,
    INSTANT,
    TEXT,
    ARRAY,
    OBJECT
  }

  private static final Pattern DATA_KEY =
      Pattern.compile(
          "[^\\p{L}]*[0-9][^\\p{L}]*|[\\p{XDigit}-]{16,}|[0-9-]{10}T.*|\\S+@\\S+\\.\\S+");
  private static final int MIN_SPARSE_KEYS = 20;
  private static final int SPARSENESS = 10;

  final Set<Seen> seen = EnumSet.noneOf(Seen.class);
  final Numbers numbers = new Numbers();
  final Map<String, Shape> fields = new LinkedHashMap<>();
  int fractionDigits;
  long objects;
  long members;
  @Nullable Shape element;

  /** Once an object is known to be a map, its values have one shape and its keys are forgotten. */
  @Nullable Shape values;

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
    values = merged;
    return merged;
  }

  private void addAll(Shape other) {
    seen.addAll(other.seen);
    numbers.addAll(other.numbers);
    fractionDigits = Math.max(fractionDigits, other.fractionDigits);
    objects += other.objects;
    members += other.members;
    if (other.element != null) {
      element().addAll(other.element);
    }
    other.fields.forEach(
        (key, shape) -> fields.computeIfAbsent(key, name -> new Shape()).addAll(shape));
    if (values != null || other.values != null || fields.size() > RecordShapes.MAX_FIELDS) {
      becomeMap().addAll(other.values == null ? new Shape() : other.values);
    }
  }

  /** Whatever is of mixed kinds is text, which takes anything as it is written. */
  ColumnType type() {
    Set<Seen> kinds = EnumSet.copyOf(seen);
    kinds.remove(Seen.EMPTY_TEXT);
    if (kinds.equals(EnumSet.of(Seen.BOOLEAN))) {
      return ColumnType.of(Kind.BOOLEAN);
    }
    if (kinds.contains(Seen.NUMBER)
        && EnumSet.of(Seen.NUMBER, Seen.QUOTED_NUMBER).containsAll(kinds)) {
      return numbers.type();
    }
    if (kinds.equals(EnumSet.of(Seen.DATE))) {
      return ColumnType.of(Kind.DATE);
    }
    if (!kinds.isEmpty()
        && EnumSet.of(Seen.DATE, Seen.WALL_CLOCK, Seen.INSTANT).containsAll(kinds)) {
      return ColumnType.time(
          kinds.contains(Seen.INSTANT) ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP, fractionDigits);
    }
    if (kinds.equals(EnumSet.of(Seen.ARRAY))) {
      return ColumnType.array(element().type());
    }
    if (!kinds.equals(EnumSet.of(Seen.OBJECT))) {
      return ColumnType.of(Kind.STRING);
    }
    return values != null || keysAreData()
        ? ColumnType.map(ColumnType.of(Kind.STRING), becomeMap().type())
        : struct();
  }

  ColumnType struct() {
    return ColumnType.struct(
        new ArrayList<>(fields.keySet()),
        fields.values().stream().map(Shape::type).collect(toList()));
  }

  /** Keys that are ids, dates and the like, or many keys of which each object has few. */
  private boolean keysAreData() {
    long likeData = fields.keySet().stream().filter(key -> DATA_KEY.matcher(key).matches()).count();
    return likeData * 2 > fields.size()
        || fields.isEmpty()
        || (fields.size() >= MIN_SPARSE_KEYS && members * SPARSENESS < objects * fields.size());
  }
}
