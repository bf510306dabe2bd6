package io.propolis.cli.ddl;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.files.Partitions;
import io.propolis.cli.files.Source;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.embedded.SqlScript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** Prints a draft as the statements that Hive or Spark needs to read it. */
final class HiveDdl {
  private static final int MAX_INLINE_TYPE = 70;
  private static final Pattern GLOB = Pattern.compile("[*?\\[{}\\\\]");

  private final Draft draft;
  private final Source source;
  private final boolean spark;
  private final HiveColumns columns;
  private final Map<String, String> properties;
  private final List<String> notes;

  HiveDdl(Draft draft, Dialect dialect, List<String> notes) {
    this.draft = draft;
    this.source = draft.source();
    this.spark = dialect == Dialect.SPARK;
    this.columns = new HiveColumns(draft, spark ? HiveColumns.Use.SPARK : HiveColumns.Use.HIVE);
    this.properties = columns.fitting().propertiesFor(columns.row());
    this.notes = notes;
    notes.addAll(columns.fitting().notesFor(columns.row(), column -> true));
  }

  String render(String tableName) throws IOException {
    String table =
        Arrays.stream(tableName.split("\\.", 2)).map(HiveDdl::name).collect(joining("."));
    boolean shared = draft.hasLocation() && !source.fillsFolder();
    Partitions partitions = new Partitions(source);
    List<String> keys = partitions.namesAfter(columns.row().names());
    boolean oneFile = shared && source.files().size() == 1 && keys.isEmpty();
    if (shared && !oneFile) {
      notes.add(
          "The table reads all of its folders, which have other files too. A _ in front of a name"
              + " hides one");
    }
    notes.addAll(partitions.notes(keys));
    if (spark && partitions.hasPlainFolders()) {
      if (!keys.isEmpty()) {
        throw new Failure(
            "Spark would pass over the folders inside the partitions. Move their files up, or use"
                + " the DDL for Hive");
      }
      properties.put("recursiveFileLookup", "true");
    }
    Path only = source.files().iterator().next().path();
    StringJoiner create = new StringJoiner("\n");
    create.add(
        (spark ? "CREATE TABLE " : "CREATE EXTERNAL TABLE ")
            + table
            + " (\n"
            + members(columns.row(), " ", "  ")
            + "\n)");
    if (spark) {
      create.add("USING propolis_" + (draft.isAvro() ? "avro" : "json") + clause("\nOPTIONS"));
    }
    if (!keys.isEmpty()) {
      create.add(
          IntStream.range(0, keys.size())
              .mapToObj(i -> name(keys.get(i)) + " " + type(partitions.typeOf(i), ""))
              .collect(joining(", ", "PARTITIONED BY (", ")")));
    }
    if (!spark) {
      create.add(storage());
    }
    create.add(
        "LOCATION "
            + (draft.hasLocation()
                ? location(oneFile && spark ? only : source.folder())
                : "'/path/to/the/folder'"));
    List<String> statements = new ArrayList<>(List.of(create.toString()));
    if (oneFile && !spark) {
      notes.add(
          "A table can be created only on a folder. This one has other files too, so the table is"
              + " then pointed at the file");
      statements.add("ALTER TABLE " + table + " SET LOCATION " + location(only));
    }
    if (!keys.isEmpty()) {
      statements.add(addPartitions(table, keys, partitions, !shared));
    }
    if (partitions.hasPlainFolders() && !spark) {
      statements.add("SET mapreduce.input.fileinputformat.input.dir.recursive=true");
    }
    return String.join(";\n", statements) + ";";
  }

  /** Properties go with the SerDe, as CREATE TABLE LIKE drops those of the table. */
  private String storage() {
    String format = "STORED AS PROPOLIS_" + (draft.isAvro() ? "AVRO" : "JSON");
    String serDe = draft.isAvro() ? "io.propolis.avro.AvroSerDe" : "io.propolis.json.JsonSerDe";
    return properties.isEmpty()
        ? format
        : "ROW FORMAT SERDE '" + serDe + "'" + clause(" WITH SERDEPROPERTIES") + "\n" + format;
  }

  /** Nothing if there are no properties. */
  private String clause(String keywords) {
    return properties.isEmpty()
        ? ""
        : properties.entrySet().stream()
            .map(entry -> "  " + literal(entry.getKey()) + "=" + literal(entry.getValue()))
            .collect(joining(",\n", keywords + " (\n", "\n)"));
  }

  /** The host finds partitions itself only if their folders are named as their columns. */
  private static String addPartitions(
      String table, List<String> keys, Partitions partitions, boolean all) {
    if (all && keys.equals(partitions.keys()) && partitions.areDiscoverable()) {
      return "MSCK REPAIR TABLE " + table;
    }
    StringBuilder statement = new StringBuilder("ALTER TABLE " + table + " ADD");
    partitions
        .valuesByFolder()
        .forEach(
            (folder, values) ->
                statement
                    .append(
                        IntStream.range(0, keys.size())
                            .mapToObj(i -> name(keys.get(i)) + "=" + literal(values.get(i)))
                            .collect(joining(", ", "\n  PARTITION (", ") LOCATION ")))
                    .append(location(folder)));
    return statement.toString();
  }

  private String members(ColumnType struct, String separator, String indent) {
    return IntStream.range(0, struct.names().size())
        .mapToObj(
            i ->
                indent
                    + name(struct.names().get(i))
                    + separator
                    + type(struct.children().get(i), indent))
        .collect(joining(",\n"));
  }

  private String type(ColumnType type, String indent) {
    if (spark && type.kind().isTime() && type.kind() != Kind.DATE) {
      return type.kind() == Kind.TIMESTAMP ? "TIMESTAMP_NTZ" : "TIMESTAMP";
    }
    if (!type.kind().isNested()) {
      return type.toString().toUpperCase(Locale.ROOT);
    }
    if (type.kind() != Kind.STRUCT) {
      return (type.kind() == Kind.UNION ? "UNIONTYPE" : type.kind().name())
          + type.children().stream()
              .map(child -> type(child, indent))
              .collect(joining(", ", "<", ">"));
    }
    return type.toString().length() > MAX_INLINE_TYPE
        ? "STRUCT<\n" + members(type, ": ", indent + "  ") + ">"
        : "STRUCT<" + members(type, ": ", "").replace("\n", " ") + ">";
  }

  private static String name(String name) {
    if (!name.matches("[\\p{L}\\p{N}_]+")) {
      throw new Failure(
          "Hive cannot have the name " + name + ": it takes only letters, digits and _");
    }
    return "`" + name + "`";
  }

  /** No escape would do: the engine creates and searches the folder by its plain name. */
  private static String location(Path path) {
    if (GLOB.matcher(path.toUri().getPath()).find()) {
      throw new Failure(
          "the engine would take "
              + path
              + " for a glob or a variable, and read other files or none. Rename it, so that it has"
              + " none of * ? [ { } \\");
    }
    return literal(path.toString());
  }

  private static String literal(String text) {
    return "'" + Terminal.printable(SqlScript.escape(text)) + "'";
  }
}
