package io.propolis.core.table;

import static java.util.Objects.requireNonNull;

import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A property that is set for one column or field, and covers all that is inside it. Its name ends
 * in a dotted path, to which arrays, maps and unions add no step.
 */
public final class PlaceProperty {
  public static final PlaceProperty TIME_FORMATS =
      new PlaceProperty(TableProperties.TIME_FORMATS_PREFIX, Kind::isTime, "date or timestamp");

  public static final PlaceProperty BASE64_SCALE =
      new PlaceProperty(
          TableProperties.BASE64_SCALE_PREFIX,
          kind -> kind == Kind.DECIMAL || kind == Kind.NUMERIC,
          "decimal");

  private static final List<PlaceProperty> ALL = Arrays.asList(TIME_FORMATS, BASE64_SCALE);

  private final String prefix;
  private final Predicate<Kind> appliesTo;
  private final String noun;

  private PlaceProperty(String prefix, Predicate<Kind> appliesTo, String noun) {
    this.prefix = prefix;
    this.appliesTo = appliesTo;
    this.noun = noun;
  }

  public static boolean isOne(String name) {
    return ALL.stream().anyMatch(property -> name.startsWith(property.prefix));
  }

  /**
   * Whether the name is that of such a property, for a place that the row lacks or has in another
   * type.
   */
  public static boolean misses(String name, Column row) {
    return isOne(name) && ALL.stream().noneMatch(property -> property.namesFor(row).contains(name));
  }

  /** The names that would apply to a value somewhere in this place. */
  public Set<String> namesFor(Column place) {
    Set<String> names = new TreeSet<>();
    place.children().forEach(child -> names.addAll(namesFor(child)));
    if (place.parent() != null && (appliesTo.test(place.kind()) || !names.isEmpty())) {
      names.add(nameFor(place));
    }
    return names;
  }

  public String nameFor(Column place) {
    Column parent = requireNonNull(place.parent());
    if (parent.kind() != Kind.STRUCT) {
      return nameFor(parent);
    }
    return (parent.parent() == null ? prefix : nameFor(parent) + ".")
        + place.name().toLowerCase(Locale.ROOT);
  }

  /** Gives the values by their properties' names, and refuses a name that applies to nothing. */
  <T> Map<String, T> read(TableProperties properties, Column row, Function<String, T> valueByName) {
    Map<String, T> values = new HashMap<>();
    Set<String> paths = properties.withPrefix(prefix).keySet();
    // Hive sets up a SerDe with no columns while it plans CREATE TABLE AS.
    if (paths.isEmpty() || row.children().isEmpty()) {
      return values;
    }
    Set<String> possible = namesFor(row);
    for (String path : paths) {
      String name = prefix + path;
      if (!possible.contains(name)) {
        throw properties.wrong(
            name,
            "the table has no "
                + noun
                + " at "
                + Excerpt.of(path)
                + (possible.isEmpty()
                    ? ""
                    : ". Did you mean " + Spelling.nearest(name, possible) + "?"));
      }
      values.put(name, valueByName.apply(name));
    }
    return values;
  }

  /** The place's own value, or else that of the nearest column or field around it. */
  <T> Optional<T> nearest(Map<String, T> values, Column place) {
    Column parent = place.parent();
    if (parent == null || values.isEmpty()) {
      return Optional.empty();
    }
    T own = values.get(nameFor(place));
    return own != null ? Optional.of(own) : nearest(values, parent);
  }
}
