package io.propolis.cli.ddl;

import io.propolis.cli.files.Names;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A draft's columns with the types that Hive or Spark has, under legal names that are mapped to
 * their keys.
 */
public final class HiveColumns {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);
  private static final int SPARK_NANOS_PER_TICK = 1000;

  private final boolean spark;
  private final boolean avro;
  private final Map<String, String> properties = new TreeMap<>();

  /**
   * A mapping applies to its name at any depth, so a mapped name must be like no other in the
   * table.
   */
  private final Names taken = new Names(List.of());

  private final Map<String, String> mappedNames = new HashMap<>();
  private final ColumnType row;

  public HiveColumns(Draft draft, Dialect dialect) {
    spark = dialect == Dialect.SPARK;
    avro = draft.source().isAvro();
    properties.putAll(draft.properties());
    new TableProperties(properties)
        .withPrefix("mapping.")
        .forEach(
            (name, key) -> {
              taken.reserve(name);
              mappedNames.put(key, name);
            });
    reserve(draft.row());
    ColumnType found = convert(draft.row());
    if (draft.hasMoreColumns()) {
      properties.computeIfAbsent(
          TableProperties.UNMAPPED_COLUMN, name -> taken.unique("other_keys"));
    }
    row = withNamedColumns(found);
  }

  public ColumnType row() {
    return row;
  }

  public Map<String, String> properties() {
    return properties;
  }

  private void reserve(ColumnType type) {
    type.names().stream()
        .filter(Names::isLegal)
        .forEach(key -> taken.reserve(key.toLowerCase(Locale.ROOT)));
    type.children().forEach(this::reserve);
  }

  /** Adds the columns that the properties speak of. */
  private ColumnType withNamedColumns(ColumnType found) {
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    IntStream.range(0, found.names().size())
        .forEach(i -> columns.put(found.names().get(i), found.children().get(i)));
    properties.forEach(
        (name, value) -> {
          if (name.equals(TableProperties.ERROR_COLUMN)) {
            columns.put(value.toLowerCase(Locale.ROOT), STRING);
          }
          if (name.equals(TableProperties.UNMAPPED_COLUMN)) {
            columns.put(value.toLowerCase(Locale.ROOT), ColumnType.map(STRING, STRING));
          }
          if (name.startsWith(TableProperties.PATH_PREFIX)) {
            columns.put(name.substring(TableProperties.PATH_PREFIX.length()), STRING);
          }
        });
    return ColumnType.struct(List.copyOf(columns.keySet()), List.copyOf(columns.values()));
  }

  private ColumnType convert(ColumnType type) {
    List<ColumnType> children = type.children().stream().map(this::convert).toList();
    return switch (type.kind()) {
      case STRUCT -> ColumnType.struct(names(type.names()), children);
      case ARRAY -> ColumnType.array(children.get(0));
      case MAP -> ColumnType.map(STRING, children.get(1));
      case UNION -> spark ? STRING : ColumnType.union(children);
      case TIMESTAMP, TIMESTAMPTZ ->
          spark && type.nanosPerTick() < SPARK_NANOS_PER_TICK ? STRING : type.nearestInHive();
      default -> type.nearestInHive();
    };
  }

  private List<String> names(List<String> keys) {
    Map<String, Long> spellings =
        keys.stream().collect(Collectors.groupingBy(HiveColumns::fold, Collectors.counting()));
    boolean ignoresCase = new TableProperties(properties).getBoolean("case.insensitive", true);
    return keys.stream()
        .map(key -> name(key, ignoresCase && spellings.getOrDefault(fold(key), 0L) == 1))
        .toList();
  }

  private static String fold(String key) {
    return key.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  private String name(String key, boolean anyCaseWillDo) {
    String lowerCase = key.toLowerCase(Locale.ROOT);
    boolean mapped = mappedNames.containsKey(key) || properties.containsKey("mapping." + lowerCase);
    if (avro || (!mapped && Names.isLegal(key) && (anyCaseWillDo || key.equals(lowerCase)))) {
      return lowerCase;
    }
    String name =
        mappedNames.computeIfAbsent(key, unnamed -> taken.unique(Names.legal(key, "key")));
    properties.put("mapping." + name, key);
    return name;
  }
}
