package io.propolis.core.table;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The properties that say how to read and write a table, checked by name and looked up by type. */
public final class TableProperties {
  public static final String MALFORMED = "propolis.malformed";
  public static final String INVALID = "propolis.invalid";
  public static final String ERROR_COLUMN = "propolis.error.column";
  public static final String UNMAPPED_COLUMN = "propolis.unmapped.column";
  public static final String PATH_PREFIX = "propolis.path.";
  public static final String ROWS = "propolis.rows";
  public static final String LAYOUT = "propolis.layout";
  public static final String TIME_ZONE = "propolis.time.zone";
  public static final String TIME_FORMATS = "timestamp.formats";
  public static final String TIME_FORMATS_PREFIX = "propolis.time.formats.";
  public static final String BASE64_SCALE_PREFIX = "propolis.base64.scale.";
  public static final String CALENDAR = "propolis.calendar";
  public static final String WRITE_TIMESTAMPS = "propolis.write.timestamps";
  public static final String MANIFEST = "propolis.manifest";
  public static final String MAX_RECORD_BYTES = "propolis.max.record.bytes";
  public static final String MAX_RECORD_MEMORY = "propolis.max.record.memory";
  public static final String MAX_DEPTH = "propolis.max.depth";

  public static final List<String> OWN_NAMES =
      Collections.unmodifiableList(
          Arrays.asList(
              MALFORMED,
              INVALID,
              ERROR_COLUMN,
              UNMAPPED_COLUMN,
              PATH_PREFIX + "<column>",
              ROWS,
              LAYOUT,
              TIME_ZONE,
              TIME_FORMATS_PREFIX + "<column>",
              BASE64_SCALE_PREFIX + "<column>",
              CALENDAR,
              WRITE_TIMESTAMPS,
              MANIFEST,
              MAX_RECORD_BYTES,
              MAX_RECORD_MEMORY,
              MAX_DEPTH));

  /** The names that other SerDes gave to properties, which keep their meaning here. */
  public static final List<String> PEER_NAMES =
      Collections.unmodifiableList(
          Arrays.asList(
              "ignore.malformed.json",
              "use.null.for.invalid.data",
              "case.insensitive",
              "dots.in.keys",
              "explicit.null",
              TIME_FORMATS,
              "json.binary.format",
              "json.stringify.complex.fields",
              "text.ignore.extra.fields",
              "text.null.empty.line",
              "serialization.encoding",
              "skip.header.line.count",
              "skip.footer.line.count"));

  private static final List<String> PREFIXES =
      Arrays.asList("propolis.", "mapping.", "ion.", "avro.schema.");

  private final SortedMap<String, String> values = new TreeMap<>();

  /** Keeps the properties that mean something to Propolis. Names ignore case. */
  public TableProperties(Map<String, String> all) {
    all.forEach(
        (given, value) -> {
          String name = given.trim().toLowerCase(Locale.ROOT);
          if (isRelevant(name)) {
            checkName(name);
            String twin = values.put(name, value);
            if (twin != null && !twin.equals(value)) {
              throw new TableException(
                  "Property " + Excerpt.of(name) + " is set twice, in different letter cases");
            }
          }
        });
  }

  /** For names that were all meant for Propolis, so that none may be passed over. */
  public static TableProperties ofOnly(Map<String, String> given) {
    List<String> known = Stream.concat(OWN_NAMES.stream(), PEER_NAMES.stream()).collect(toList());
    for (String name : given.keySet()) {
      if (!isRelevant(name)) {
        String own = "propolis." + name;
        throw unknown(name, known.contains(own) ? own : Spelling.nearest(name, known));
      }
    }
    return new TableProperties(given);
  }

  private static TableException unknown(String name, String nearest) {
    return new TableException(
        "Unknown property " + Excerpt.of(name) + ". Did you mean " + nearest + "?");
  }

  public static boolean isRelevant(String name) {
    String lowerCase = name.trim().toLowerCase(Locale.ROOT);
    return PEER_NAMES.contains(lowerCase) || PREFIXES.stream().anyMatch(lowerCase::startsWith);
  }

  private static void checkName(String name) {
    if (name.startsWith("propolis.")
        && !name.startsWith(PATH_PREFIX)
        && !PlaceProperty.isOne(name)
        && !OWN_NAMES.contains(name)) {
      throw unknown(name, Spelling.nearest(name, OWN_NAMES));
    }
  }

  public TableProperties with(String name, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(name, value);
    return new TableProperties(changed);
  }

  public TableProperties without(Predicate<String> names) {
    Map<String, String> kept = new HashMap<>(values);
    kept.keySet().removeIf(names);
    return new TableProperties(kept);
  }

  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(values);
  }

  public @Nullable String get(String name) {
    return values.get(name);
  }

  /** The properties whose names start with {@code prefix}, by the rest of their names. */
  public SortedMap<String, String> withPrefix(String prefix) {
    SortedMap<String, String> found = new TreeMap<>();
    values
        .subMap(prefix, prefix + Character.MAX_VALUE)
        .forEach((name, value) -> found.put(name.substring(prefix.length()), value));
    return found;
  }

  public boolean getBoolean(String name, boolean byDefault) {
    String value = values.get(name);
    return value == null
        ? byDefault
        : Boolean.parseBoolean(oneOf(name, value, Arrays.asList("true", "false")));
  }

  public int getInt(String name, int byDefault, int min, int max) {
    String value = values.get(name);
    if (value == null) {
      return byDefault;
    }
    long number =
        value.trim().matches("[0-9]{1,18}") ? Long.parseLong(value.trim()) : Long.MIN_VALUE;
    if (number < min || number > max) {
      throw wrong(name, "it must be a whole number from " + min + " to " + max);
    }
    return (int) number;
  }

  public <E extends Enum<E>> E getChoice(String name, E byDefault, Set<E> allowed) {
    String value = values.get(name);
    if (value == null) {
      return byDefault;
    }
    List<String> words =
        allowed.stream().map(choice -> choice.name().toLowerCase(Locale.ROOT)).collect(toList());
    return Enum.valueOf(
        byDefault.getDeclaringClass(), oneOf(name, value, words).toUpperCase(Locale.ROOT));
  }

  /** The column of {@code row} that the property {@code name} refers to as {@code columnName}. */
  public Column column(String name, String columnName, Column row) {
    Column column = row.field(columnName.trim());
    if (column == null) {
      throw wrong(
          name,
          "the table has no column "
              + Excerpt.of(columnName)
              + ". Did you mean "
              + Spelling.nearest(columnName, row.type().names())
              + "?");
    }
    return column;
  }

  /**
   * The column that a property's value names, if the property is set. It must have the given type.
   */
  public @Nullable Column getColumn(String name, Column row, ColumnType type) {
    String value = values.get(name);
    // Hive sets up a SerDe with no columns while it plans CREATE TABLE AS.
    if (value == null || row.children().isEmpty()) {
      return null;
    }
    Column column = column(name, value, row);
    if (!column.type().equals(type)) {
      throw wrong(name, "that column must be a " + type + ", not " + column.type());
    }
    return column;
  }

  /**
   * Refuses the given properties, or those that start like them, which a format would have to
   * ignore.
   */
  public void refuse(String why, String... prefixes) {
    for (String prefix : prefixes) {
      SortedMap<String, String> found = withPrefix(prefix);
      if (!found.isEmpty()) {
        throw wrong(prefix + found.firstKey(), why);
      }
    }
  }

  public void refuseJsonOnly() {
    String why = "it applies only to JSON";
    refuse(why, UNMAPPED_COLUMN, PATH_PREFIX, ROWS, LAYOUT);
    for (String name : values.keySet()) {
      boolean strictness =
          name.equals("text.ignore.extra.fields") || name.equals("json.stringify.complex.fields");
      if (name.matches("ion\\..*\\.path_extractor") || (strictness && !getBoolean(name, true))) {
        throw wrong(name, why);
      }
    }
  }

  /** Hive skips lines by calling the reader, which would drop a whole batch for each. */
  public void refuseLineSkipping() {
    for (String name : Arrays.asList("skip.header.line.count", "skip.footer.line.count")) {
      if (getInt(name, 0, 0, Integer.MAX_VALUE) > 0) {
        throw wrong(
            name,
            "the Propolis formats cannot skip lines. Use JsonSerDe with STORED AS TEXTFILE, or '"
                + MALFORMED
                + "'='skip'");
      }
    }
  }

  public void refuseManifest() {
    refuse("it applies only to PROPOLIS_BLOB", MANIFEST);
  }

  public TableException wrong(String name, String why) {
    return new TableException(
        "Wrong property '"
            + Excerpt.of(name)
            + "'='"
            + Excerpt.of(values.getOrDefault(name, ""))
            + "': "
            + why);
  }

  private String oneOf(String name, String value, List<String> words) {
    String word = value.trim().toLowerCase(Locale.ROOT);
    if (!words.contains(word)) {
      throw wrong(
          name,
          "it must be one of "
              + String.join(", ", words)
              + ". Did you mean "
              + Spelling.nearest(word, words)
              + "?");
    }
    return word;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableProperties && values.equals(((TableProperties) other).values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return Excerpt.printable(values.keySet().toString());
  }
}
