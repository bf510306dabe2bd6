package io.propolis.core.table;

import static java.util.Objects.requireNonNull;

import io.propolis.core.text.Excerpt;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The time formats of each column and field: its own, else those of the nearest column or field
 * around it, else the table's. Immutable.
 */
public final class ColumnFormats {
  private final TimeFormats ofTable;
  private final Map<String, TimeFormats> byProperty = new HashMap<>();

  ColumnFormats(TableProperties properties, Column row) {
    ofTable = parse(properties, TableProperties.TIME_FORMATS);
    Set<String> given = properties.withPrefix(TableProperties.TIME_FORMATS_PREFIX).keySet();
    // Hive sets up a SerDe with no columns while it plans CREATE TABLE AS.
    if (given.isEmpty() || row.children().isEmpty()) {
      return;
    }
    Set<String> possible = propertiesFor(row);
    for (String path : given) {
      String name = TableProperties.TIME_FORMATS_PREFIX + path;
      if (!possible.contains(name)) {
        throw properties.wrong(
            name,
            "the table has no date or timestamp at "
                + Excerpt.of(path)
                + (possible.isEmpty()
                    ? ""
                    : ". Did you mean " + Spelling.nearest(name, possible) + "?"));
      }
      byProperty.put(name, parse(properties, name));
    }
  }

  private static TimeFormats parse(TableProperties properties, String name) {
    String list = properties.get(name);
    try {
      return new TimeFormats(list == null ? "" : list);
    } catch (IllegalArgumentException e) {
      throw properties.wrong(name, String.valueOf(e.getMessage()));
    }
  }

  /** The properties that would apply to a date or timestamp in this place. */
  public static Set<String> propertiesFor(Column place) {
    Set<String> names = new TreeSet<>();
    place.children().forEach(child -> names.addAll(propertiesFor(child)));
    if (place.parent() != null && (place.kind().isTime() || !names.isEmpty())) {
      names.add(propertyOf(place));
    }
    return names;
  }

  /** Arrays, maps and unions add no step to the dotted path. */
  public static String propertyOf(Column place) {
    Column parent = requireNonNull(place.parent());
    if (parent.kind() != Kind.STRUCT) {
      return propertyOf(parent);
    }
    return (parent.parent() == null
            ? TableProperties.TIME_FORMATS_PREFIX
            : propertyOf(parent) + ".")
        + place.name().toLowerCase(Locale.ROOT);
  }

  TimeFormats of(Column place) {
    Column parent = place.parent();
    if (parent == null || byProperty.isEmpty()) {
      return ofTable;
    }
    return byProperty.getOrDefault(propertyOf(place), of(parent));
  }
}
