package io.propolis.core.infer;

import io.propolis.core.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What inference has to say about one place, for whoever will read it as the type that was found.
 */
public final class Remark {
  public static final String MIXED = "Values of mixed kinds are read as text";

  final List<String> keys;
  final String text;

  /** The time formats that the values have, or seem to have. */
  final @Nullable String formats;

  /** The type that the place has under those formats, if they are beyond doubt. */
  final @Nullable ColumnType type;

  private Remark(
      List<String> keys, String text, @Nullable String formats, @Nullable ColumnType type) {
    this.keys = keys;
    this.text = text;
    this.formats = formats;
    this.type = type;
  }

  /** The keys lead to the place, with no step for an array or a map. */
  public static Remark of(List<String> keys, String text) {
    return new Remark(keys, text, null, null);
  }

  public static Remark seemsTime(List<String> keys, String unit) {
    return new Remark(keys, "", unit, null);
  }

  public static Remark isTime(List<String> keys, String formats, ColumnType type) {
    return new Remark(keys, "", formats, type);
  }

  /** The keys of a field of the place that {@code keys} lead to. */
  public static List<String> under(List<String> keys, String key) {
    List<String> longer = new ArrayList<>(keys);
    longer.add(key);
    return longer;
  }
}
