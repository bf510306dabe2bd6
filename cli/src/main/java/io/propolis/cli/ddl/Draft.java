package io.propolis.cli.ddl;

import io.propolis.avro.infer.AvroInference;
import io.propolis.cli.console.Failure;
import io.propolis.cli.files.Progress;
import io.propolis.cli.files.Source;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.io.ListedFile;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.json.infer.JsonInference;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What was found in the files, before it is fitted to a host. The row's names are the keys as they
 * are written, and the notes are for the person who will run the DDL.
 */
public record Draft(
    Source source,
    ColumnType row,
    Map<String, String> properties,
    List<String> notes,
    boolean hasMoreColumns) {
  public static Draft of(Source source, Map<String, String> given, long sample) throws IOException {
    InferredTable found;
    try (Progress progress =
        new Progress("finding the columns", source.isAvro() ? 0 : source.bytes())) {
      List<ListedFile> files =
          source.files().stream()
              .map(file -> new ListedFile(progress.watch(file), file.length()))
              .toList();
      found =
          source.isAvro() ? AvroInference.of(files, given) : JsonInference.of(files, given, sample);
    }
    if (found.row().names().isEmpty()) {
      throw new Failure("the files have no records with any key, so there are no columns to find");
    }
    List<String> notes = new ArrayList<>();
    String rows = found.properties().get(TableProperties.ROWS);
    if (rows != null && !given.containsKey(TableProperties.ROWS)) {
      notes.add(
          "The rows are the records at "
              + rows
              + ". For a row from each whole document, give -p 'propolis.rows=$'.");
    }
    if (found.malformed() > 0) {
      notes.add(
          "Malformed records: "
              + found.malformed()
              + ". propolis check shows where, and "
              + TableProperties.MALFORMED
              + " says what to do with them.");
    }
    return new Draft(source, found.row(), found.properties(), notes, found.hasMoreColumns());
  }
}
