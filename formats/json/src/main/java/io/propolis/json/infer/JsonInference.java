package io.propolis.json.infer;

import io.propolis.core.infer.InferredTable;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.ListedFile;
import io.propolis.core.table.TableProperties;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the columns of JSON files, and where in their documents the records are. It drops no data:
 * a document is unwrapped only if the records are all that it holds.
 */
public final class JsonInference {
  /** Surveys all the files under some properties. */
  public interface Pass {
    Survey under(Map<String, String> properties) throws IOException;
  }

  private JsonInference() {}

  /** A pass over the first {@code sample} records, in this thread. */
  public static Pass over(List<ListedFile> files, long sample) {
    return properties -> {
      Surveyor surveyor = new Surveyor(properties);
      for (ListedFile file : files) {
        surveyor.read(file, 0, file.length(), sample);
      }
      return surveyor.survey();
    };
  }

  /** {@code wanted} are the columns that the user has named, if any. */
  public static InferredTable of(
      ByteSource firstFile, Pass pass, Map<String, String> given, Collection<String> wanted)
      throws IOException {
    TableProperties properties = new TableProperties(given);
    RowsFinder head =
        properties.get(TableProperties.ROWS) != null
            ? null
            : RowsFinder.of(firstFile, Surveyor.framing(given));
    String rows =
        head == null || namesKey(head.firstKey(), properties, wanted) ? null : head.path();
    if (head == null || rows == null) {
      return pass.under(given).toTable();
    }
    Survey inner =
        head.holdsOnlyRecords()
            ? pass.under(properties.with(TableProperties.ROWS, rows).asMap())
            : null;
    boolean unwraps = inner != null && inner.hasKeys() && !inner.leftValues && inner.malformed == 0;
    if (inner != null && unwraps && inner.failure == null) {
      return unwrapped(inner, rows);
    }
    // As a document, a file of lines fails at a malformed one. A damaged file fails both ways.
    Survey whole = pass.under(given);
    if (inner != null && unwraps && whole.failure != null) {
      return unwrapped(inner, rows);
    }
    InferredTable table = whole.toTable();
    if ((inner == null || inner.hasKeys()) && table.properties().isEmpty()) {
      table
          .notes()
          .add(
              0,
              "Each whole document is a row. For a row from each record at "
                  + rows
                  + ", without the rest, set "
                  + TableProperties.ROWS
                  + "="
                  + rows);
    }
    return table;
  }

  /** Whether the user asks for the documents' own key, and so takes the documents for the rows. */
  private static boolean namesKey(
      String key, TableProperties properties, Collection<String> wanted) {
    Pattern word = Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(key) + "(?!\\w)");
    return wanted.stream().anyMatch(key::equalsIgnoreCase)
        || Stream.of(TableProperties.PATH_PREFIX, "mapping.", "ion.")
            .flatMap(prefix -> properties.withPrefix(prefix).values().stream())
            .anyMatch(value -> word.matcher(value).find());
  }

  private static InferredTable unwrapped(Survey survey, String rows) {
    InferredTable table = survey.toTable();
    table.properties().put(TableProperties.ROWS, rows);
    table
        .notes()
        .add(
            0,
            "The rows are the records at "
                + rows
                + ". For a row from each whole document, set "
                + TableProperties.ROWS
                + "=$");
    return table;
  }
}
