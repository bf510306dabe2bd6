package io.propolis.cli.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.avro.resolve.BranchFields;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.files.Names;
import io.propolis.cli.files.Partitions;
import io.propolis.core.infer.Fitting;
import io.propolis.core.io.PartitionName;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A draft's columns as an external table has them. Nested values become jsonb. */
public final class GreenplumColumns {
  private static final int MAX_NAME_BYTES = 63;
  private static final int MAX_COLUMNS = 1600;
  private static final int NANOS_PER_MICRO = 1000;

  /** Nothing in a LOCATION is decoded, so these cannot be escaped. */
  static final Pattern FITS_LOCATION = Pattern.compile("[ -~&&[^&?]]+");

  private final Draft draft;
  private final Names taken;

  /** The profile fills a column from any folder of its name, and not from the record. */
  private final Set<String> folderKeys;

  private final Map<String, String> mappings = new TreeMap<>();
  private final Map<String, String> types = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private final Fitting fitting;

  public GreenplumColumns(Draft draft) {
    this.draft = draft;
    folderKeys =
        draft.source().files().stream()
            .flatMap(
                file -> PartitionName.allIn(file.path().getParent().toUri().getPath()).stream())
            .map(name -> lower(name.key()))
            .collect(Collectors.toSet());
    ColumnType found = draft.found().row();
    taken = new Names(folderKeys);
    found.names().forEach(key -> taken.reserve(lower(key)));
    List<String> names = new ArrayList<>();
    found.names().forEach(key -> names.add(nameOf(key, names.size())));
    List<ColumnType> children = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      children.add(
          names.get(i).isEmpty() ? ColumnType.of(Kind.JSON) : flat(found.children().get(i)));
    }
    fitting =
        new Fitting(draft.found(), ColumnType.struct(names, children), draft.given(), mappings);
    for (int i = 0; i < names.size(); i++) {
      types.put(names.get(i), typeOf(fitting.row().children().get(i)));
    }
    types.remove("");
    addOtherColumns();
    if (draft.isAvro() && hasUnion(found)) {
      notes.add("jsonb has a union's value, but not the name of its branch");
    }
  }

  /** Greenplum's type for each name. */
  public Map<String, String> types() {
    return types;
  }

  public Fitting fitting() {
    return fitting;
  }

  /** Those beyond the fitting's. */
  public List<String> notes() {
    return notes;
  }

  /** The LOCATION's options, but for the profile, where the table has these columns. */
  public Map<String, String> optionsFor(ColumnType row) {
    Map<String, String> options = new LinkedHashMap<>();
    fitting
        .propertiesFor(row)
        .forEach(
            (name, value) ->
                options.put(
                    name.startsWith("mapping.")
                        ? "MAPPING_" + name.substring("mapping.".length())
                        : Pattern.compile("[a-z]+")
                            .matcher(name.replaceFirst("^propolis\\.", ""))
                            .replaceAll(word -> word.group().toUpperCase(Locale.ROOT)),
                    value));
    if (draft.isAvro()
        && (draft.source().files().size() > 1 || !mappings.isEmpty() || !draft.hasLocation())) {
      options.put("BIND", "name");
    }
    return options;
  }

  private void addOtherColumns() {
    Partitions folders = new Partitions(draft.source());
    for (int i = 0; i < folders.keys().size(); i++) {
      types.putIfAbsent(lower(folders.keys().get(i)), typeOf(folders.typeOf(i)));
    }
    notes.addAll(folders.notes(folders.keys()));
    TableProperties given = new TableProperties(draft.given());
    given.withPrefix(TableProperties.PATH_PREFIX).keySet().forEach(name -> types.put(name, "text"));
    String errors = given.get(TableProperties.ERROR_COLUMN);
    if (errors != null) {
      types.put(lower(errors), "text");
    }
    if (draft.found().hasMoreColumns()) {
      notes.add("There are more keys than a table can have columns");
    }
  }

  /**
   * The key itself if it can be a name, a name that is mapped to it, or else nothing. A dot or a
   * bracket would make a path.
   */
  private String nameOf(String key, int position) {
    boolean fits =
        key.equals(Terminal.printable(key))
            && key.matches("[^.\\[]+")
            && key.getBytes(UTF_8).length <= MAX_NAME_BYTES
            && !folderKeys.contains(lower(key));
    if (position >= MAX_COLUMNS || (!fits && !FITS_LOCATION.matcher(key).matches())) {
      notes.add("No column can take the key " + Excerpt.of(key));
      return "";
    }
    if (fits) {
      boolean alone =
          draft.found().row().names().stream().filter(key::equalsIgnoreCase).count() == 1;
      return alone && Names.isLegal(key) ? lower(key) : key;
    }
    String name = taken.unique(Names.ascii(key, "key"));
    mappings.put("mapping." + name, key);
    return name;
  }

  private static boolean hasUnion(ColumnType type) {
    return BranchFields.are(type.names())
        || type.children().stream().anyMatch(GreenplumColumns::hasUnion);
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static ColumnType flat(ColumnType type) {
    boolean plainList = type.kind() == Kind.ARRAY && !type.children().get(0).kind().isNested();
    return type.kind().isNested() && !plainList ? ColumnType.of(Kind.JSON) : type;
  }

  /** The type that holds the values of one of ours. */
  public static String typeOf(ColumnType type) {
    return switch (flat(type).kind()) {
      case BOOLEAN, SMALLINT, INT, BIGINT, DATE, UUID, VARCHAR, CHAR, NUMERIC -> type.toString();
      case TINYINT -> "smallint";
      case FLOAT -> "real";
      case DOUBLE -> "float8";
      case DECIMAL -> "numeric(" + type.size() + "," + type.scale() + ")";
      case BINARY -> "bytea";
      case TIME, TIMESTAMP, TIMESTAMPTZ ->
          type.nanosPerTick() < NANOS_PER_MICRO ? "text" : lower(type.kind().name());
      case ARRAY -> typeOf(type.children().get(0)) + "[]";
      case JSON -> "jsonb";
      default -> "text";
    };
  }
}
