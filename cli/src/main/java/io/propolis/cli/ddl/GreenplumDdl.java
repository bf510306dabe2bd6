package io.propolis.cli.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.files.Names;
import io.propolis.cli.files.Source;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints a draft as an external or foreign table over PXF. Nested values become jsonb. */
final class GreenplumDdl {
  private static final int MAX_NAME_BYTES = 63;
  private static final int MAX_COLUMNS = 1600;
  private static final int NANOS_PER_MICRO = 1000;

  /** Nothing in a LOCATION is decoded, so these cannot be escaped. */
  private static final Pattern FITS_LOCATION = Pattern.compile("[ -~&&[^&?]]+");

  private final Draft draft;
  private final List<String> notes;
  private final Map<String, String> options = new LinkedHashMap<>();

  GreenplumDdl(Draft draft, List<String> notes) {
    this.draft = draft;
    this.notes = notes;
  }

  String render(String tableName, boolean foreign) throws IOException {
    Source source = draft.source();
    options.put("PROFILE", source.isAvro() ? "propolis:avro" : "propolis:json");
    draft
        .properties()
        .forEach(
            (name, value) ->
                options.put(name.replaceFirst("^propolis\\.", "").toUpperCase(Locale.ROOT), value));
    String columns = columns();
    if (source.isAvro() && source.files().size() > 1) {
      options.put("BIND", "name");
    }
    if (!source.isPiped() && source.files().size() > 1 && !source.fillsFolder()) {
      notes.add("The table reads all of its folder, which has other files too.");
    }
    String path =
        source.isPiped()
            ? "/path/to/the/folder"
            : (source.files().size() == 1 && !source.fillsFolder()
                    ? source.files().iterator().next().path()
                    : source.folder())
                .toUri()
                .getPath();
    notes.add("If the PXF server has a pxf.fs.basePath, take it off the front of the path.");
    String create =
        " TABLE "
            + Arrays.stream(tableName.split("\\.", 2)).map(GreenplumDdl::name).collect(joining("."))
            + " (\n"
            + columns
            + "\n)\n";
    return foreign
        ? "CREATE FOREIGN" + create + asForeign(path)
        : "CREATE EXTERNAL" + create + asExternal(path);
  }

  private String asForeign(String path) {
    notes.add(
        "The server is one of the wrapper propolis_pxf_fdw, and has the name of a PXF server."
            + " docs/pxf.md shows how to make both.");
    Map<String, String> all = new LinkedHashMap<>(Map.of("resource", path));
    all.put("format", requireNonNull(options.remove("PROFILE")).replace("propolis:", ""));
    options.forEach((option, value) -> all.put(option.toLowerCase(Locale.ROOT), value));
    return all.entrySet().stream()
        .map(
            option ->
                (option.getKey().matches("[a-z_]+") ? option.getKey() : name(option.getKey()))
                    + " "
                    + literal(option.getValue()))
        .collect(joining(", ", "SERVER \"default\"\nOPTIONS (", ");"));
  }

  private String asExternal(String path) {
    options.forEach(
        (name, value) -> {
          if (!FITS_LOCATION.matcher(name + value).matches()) {
            throw new Failure("a LOCATION cannot hold " + name + "=" + value);
          }
        });
    String location =
        "pxf://"
            + path.substring(1)
            + "?"
            + options.entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(joining("&"));
    return "LOCATION ("
        + literal(location)
        + ")\nFORMAT 'CUSTOM' (FORMATTER='pxfwritable_import') ENCODING 'UTF8';";
  }

  private String columns() {
    List<String> keys = draft.row().names();
    Names taken = new Names(keys.stream().map(key -> key.toLowerCase(Locale.ROOT)).toList());
    List<String> columns = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      String name = columns.size() < MAX_COLUMNS ? columnName(keys.get(i), taken) : null;
      if (name == null) {
        notes.add("No column can take the key " + Excerpt.of(keys.get(i)));
      } else {
        columns.add("  " + name(name) + " " + type(draft.row().children().get(i)));
      }
    }
    Partitions folders = new Partitions(draft.source());
    for (int i = 0; i < folders.keys().size(); i++) {
      String key = folders.keys().get(i).toLowerCase(Locale.ROOT);
      if (!taken.isTaken(key)) {
        columns.add(
            "  "
                + name(key)
                + " "
                + folders.typeOf(i).toLowerCase(Locale.ROOT).replace("string", "text"));
      }
    }
    String errors = draft.properties().get(TableProperties.ERROR_COLUMN);
    if (errors != null && !taken.isTaken(errors.toLowerCase(Locale.ROOT))) {
      columns.add("  " + name(errors) + " text");
    }
    return String.join(",\n", columns);
  }

  /**
   * The key itself if it can be a name, or a name that is mapped to it. A dot or a bracket would
   * make a path.
   */
  private @Nullable String columnName(String key, Names taken) {
    boolean alone = draft.row().names().stream().filter(key::equalsIgnoreCase).count() == 1;
    if (key.equals(Terminal.printable(key))
        && key.matches("[^.\\[]+")
        && key.getBytes(UTF_8).length <= MAX_NAME_BYTES) {
      return alone && Names.isLegal(key) ? key.toLowerCase(Locale.ROOT) : key;
    }
    if (!FITS_LOCATION.matcher(key).matches() || draft.source().isAvro()) {
      return null;
    }
    String name = taken.unique(Names.legal(key, "key"));
    options.put("MAPPING_" + name, key);
    return name;
  }

  private static String type(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN, INT, BIGINT, DATE, UUID, VARCHAR, CHAR, NUMERIC -> type.toString();
      case FLOAT -> "real";
      case DOUBLE -> "float8";
      case DECIMAL -> "numeric(" + type.size() + "," + type.scale() + ")";
      case BINARY -> "bytea";
      case TIME, TIMESTAMP, TIMESTAMPTZ ->
          type.nanosPerTick() < NANOS_PER_MICRO
              ? "text"
              : type.kind().name().toLowerCase(Locale.ROOT);
      case ARRAY ->
          type.children().get(0).kind().isNested() ? "jsonb" : type(type.children().get(0)) + "[]";
      case MAP, STRUCT, UNION -> "jsonb";
      default -> "text";
    };
  }

  private static String name(String name) {
    return '"' + Terminal.printable(name).replace("\"", "\"\"") + '"';
  }

  /** With E in front if need be, so that standard_conforming_strings makes no difference. */
  private static String literal(String text) {
    String escaped = Terminal.printable(text.replace("\\", "\\\\")).replace("'", "''");
    return (escaped.contains("\\") ? "E'" : "'") + escaped + "'";
  }
}
