package io.propolis.cli.ddl;

import io.propolis.avro.infer.AvroInference;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.files.Progress;
import io.propolis.cli.files.Source;
import io.propolis.core.DataException;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.io.ListedFile;
import io.propolis.core.table.Engine;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.json.infer.JsonInference;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What was found in the files, before it is fitted to a host, and the properties that were given.
 */
public record Draft(Source source, InferredTable found, Map<String, String> given) {
  public static Draft of(Source source, Map<String, String> given, long sample) throws IOException {
    return of(source, given, sample, List.of());
  }

  /** {@code wanted} are the columns that the user has named. */
  public static Draft of(
      Source source, Map<String, String> given, long sample, Collection<String> wanted)
      throws IOException {
    if (hasSchema(source, given)) {
      ColumnType row =
          AvroTable.ofSchema(
                  new TableProperties(given), source.conf(), Engine.PLAIN, WriterClock.ISO)
              .table()
              .row()
              .type();
      return new Draft(source, new InferredTable(row, List.of()), given);
    }
    try (Progress progress =
        new Progress("finding the columns", source.isAvro() ? 0 : source.bytes())) {
      List<ListedFile> files =
          source.files().stream()
              .map(file -> new ListedFile(progress.watch(file), file.length()))
              .toList();
      return new Draft(
          source,
          source.isAvro()
              ? AvroInference.of(files)
              : JsonInference.of(
                  source.files().iterator().next().bytes(),
                  JsonInference.over(files, sample),
                  given,
                  wanted),
          given);
    }
  }

  public static Draft ofSchemaFile(Source source, Map<String, String> given) {
    InferredTable found = AvroInference.ofSchemaFile(source.files().iterator().next().bytes());
    found
        .notes()
        .add(
            "The table takes only names and types from the schema. For its defaults and aliases"
                + " too, name it in avro.schema.url");
    return new Draft(source, found, given);
  }

  public static boolean hasSchema(Source source, Map<String, String> properties) {
    return source.isAvro()
        && Stream.of(SchemaFiles.LITERAL, SchemaFiles.URL)
            .anyMatch(name -> !properties.getOrDefault(name, "none").equals("none"));
  }

  public boolean isAvro() {
    return source.isAvro() || source.isSchemaFile();
  }

  /** Whether the files are somewhere that a table can name. */
  boolean hasLocation() {
    return !source.isPiped() && !source.isSchemaFile();
  }

  /** Fails if no column was found, or with {@code ofAllFiles} if some may have been missed. */
  public Draft complete(boolean ofAllFiles) {
    boolean empty = found.row().names().isEmpty();
    DataException failure = found.failure();
    if (failure != null && (ofAllFiles || empty)) {
      found.notes().forEach(Terminal::note);
      throw failure;
    }
    if (empty) {
      throw new Failure("the files have no records with any key, so there are no columns to find");
    }
    return this;
  }
}
