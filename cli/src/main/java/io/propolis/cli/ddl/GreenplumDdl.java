package io.propolis.cli.ddl;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.files.Source;
import io.propolis.core.type.ColumnType;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Prints a draft as an external or foreign table over PXF. */
final class GreenplumDdl {
  private final Draft draft;
  private final List<String> notes;
  private final Map<String, String> options = new LinkedHashMap<>();

  GreenplumDdl(Draft draft, List<String> notes) {
    this.draft = draft;
    this.notes = notes;
  }

  String render(String tableName, boolean foreign) throws IOException {
    GreenplumColumns columns = new GreenplumColumns(draft);
    ColumnType row = columns.fitting().row();
    notes.addAll(columns.fitting().notesFor(row, column -> true));
    notes.addAll(columns.notes());
    options.put("PROFILE", draft.isAvro() ? "propolis:avro" : "propolis:json");
    options.putAll(columns.optionsFor(row));
    String path = draft.hasLocation() ? path(foreign) : "/path/to/the/folder";
    notes.add("If the PXF server has a pxf.fs.basePath, take it off the front of the path");
    String create =
        " TABLE "
            + Arrays.stream(tableName.split("\\.", 2)).map(GreenplumDdl::name).collect(joining("."))
            + columns.types().entrySet().stream()
                .map(column -> "  " + name(column.getKey()) + " " + column.getValue())
                .collect(joining(",\n", " (\n", "\n)\n"));
    return foreign
        ? "CREATE FOREIGN" + create + asForeign(path)
        : "CREATE EXTERNAL" + create + asExternal(path);
  }

  /** The profiles take it for a glob, in which a backslash makes a character plain. */
  private String path(boolean foreign) throws IOException {
    Source source = draft.source();
    boolean shared = !source.fillsFolder();
    if (shared && source.files().size() > 1) {
      notes.add(
          "The table reads all of its folder, which has other files too. A _ in front of a name"
              + " hides one");
    }
    String path =
        (shared && source.files().size() == 1
                ? source.files().iterator().next().path()
                : source.folder())
            .toUri()
            .getPath();
    if (path.contains("$") || (path.contains("?") && !foreign)) {
      throw new Failure(
          "PXF would take the $ in a path for a variable, and the ? for its end. Rename " + path);
    }
    return path.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0");
  }

  private String asForeign(String path) {
    notes.add(
        "The server is one of the wrapper propolis_pxf_fdw, and has the name of a PXF server."
            + " docs/pxf.md shows how to make both");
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
          if (!GreenplumColumns.FITS_LOCATION.matcher(name + value).matches()) {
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

  private static String name(String name) {
    return '"' + Terminal.printable(name).replace("\"", "\"\"") + '"';
  }

  /** With E in front if need be, so that standard_conforming_strings makes no difference. */
  private static String literal(String text) {
    String escaped = Terminal.printable(text.replace("\\", "\\\\")).replace("'", "''");
    return (escaped.contains("\\") ? "E'" : "'") + escaped + "'";
  }
}
