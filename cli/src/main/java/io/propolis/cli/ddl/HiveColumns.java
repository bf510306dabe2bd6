package io.propolis.cli.ddl;

import io.propolis.cli.files.Names;
import io.propolis.core.infer.Fitting;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A draft's columns with the types that a reader has, under legal names that are mapped to their
 * keys.
 */
public final class HiveColumns {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);

  /** What the columns are for. */
  public enum Use {
    HIVE,
    SPARK,

    /** As Hive, but a number of any length stays a number. */
    PRINTING,

    /** As Hive, but an instant stays one, and no name starts with a digit. */
    AVRO_FILE
  }

  private final Use use;
  private final TableProperties given;
  private final Map<String, String> needed = new TreeMap<>();

  /**
   * A mapping applies to its name at any depth, so a mapped name must be like no other in the
   * table.
   */
  private final Names taken = new Names(List.of());

  private final Map<String, String> mappedNames = new HashMap<>();
  private final Fitting fitting;
  private final ColumnType row;

  public HiveColumns(Draft draft, Use use) {
    this.use = use;
    given = new TableProperties(draft.given());
    given
        .withPrefix("mapping.")
        .forEach(
            (name, key) -> {
              taken.reserve(name);
              mappedNames.put(key, name);
            });
    InferredTable found = draft.found();
    reserve(found.row());
    ColumnType named = named(found.row());
    if (found.hasMoreColumns() && given.get(TableProperties.UNMAPPED_COLUMN) == null) {
      String rest = taken.unique("other_keys");
      needed.put(TableProperties.UNMAPPED_COLUMN, rest);
      found
          .notes()
          .add("There are more keys than a table should have columns. The rest are in " + rest);
    }
    fitting = new Fitting(found, named, draft.given(), needed);
    row = fitting.withNamedColumns(convert(fitting.row()));
  }

  public ColumnType row() {
    return row;
  }

  public Fitting fitting() {
    return fitting;
  }

  private void reserve(ColumnType type) {
    type.names().stream()
        .filter(this::isLegal)
        .forEach(key -> taken.reserve(key.toLowerCase(Locale.ROOT)));
    type.children().forEach(this::reserve);
  }

  private ColumnType convert(ColumnType type) {
    if (type.kind().isNested()) {
      return type.kind() == Kind.UNION && use == Use.SPARK
          ? STRING
          : type.withChildren(type.children().stream().map(this::convert).toList());
    }
    if (use == Use.SPARK) {
      return type.nearestInSpark();
    }
    return switch (type.kind()) {
      case TIMESTAMP, TIMESTAMPTZ -> use == Use.AVRO_FILE ? type : type.nearestInHive();
      case NUMERIC -> use == Use.PRINTING ? type : STRING;
      default -> type.nearestInHive();
    };
  }

  private ColumnType named(ColumnType type) {
    List<ColumnType> children = type.children().stream().map(this::named).toList();
    return type.kind() == Kind.STRUCT
        ? ColumnType.struct(names(type.names()), children)
        : type.withChildren(children);
  }

  private List<String> names(List<String> keys) {
    Map<String, Long> spellings =
        keys.stream().collect(Collectors.groupingBy(HiveColumns::fold, Collectors.counting()));
    boolean ignoresCase = given.getBoolean("case.insensitive", true);
    return keys.stream()
        .map(key -> name(key, ignoresCase && spellings.getOrDefault(fold(key), 0L) == 1))
        .toList();
  }

  private static String fold(String key) {
    return key.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  private boolean isLegal(String name) {
    return Names.isLegal(name) && !(use == Use.AVRO_FILE && Character.isDigit(name.charAt(0)));
  }

  private String name(String key, boolean anyCaseWillDo) {
    String lowerCase = key.toLowerCase(Locale.ROOT);
    boolean mapped = mappedNames.containsKey(key) || given.get("mapping." + lowerCase) != null;
    if (!mapped && isLegal(key) && (anyCaseWillDo || key.equals(lowerCase))) {
      return lowerCase;
    }
    String stem = Names.legal(key, "key");
    String name =
        mappedNames.computeIfAbsent(
            key, unnamed -> taken.unique(isLegal(stem) ? stem : "_" + stem));
    needed.put("mapping." + name, key);
    return name;
  }
}
