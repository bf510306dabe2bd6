package io.propolis.json.infer;

import io.propolis.core.DataException;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.io.ListedFile;
import io.propolis.core.table.TableProperties;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the columns of JSON files, and where in their documents the records are. */
public final class JsonInference {
  private JsonInference() {}

  /** Looks at the first {@code sample} records. */
  public static InferredTable of(List<ListedFile> files, Map<String, String> given, long sample)
      throws IOException {
    String rows =
        files.isEmpty() || given.containsKey(TableProperties.ROWS)
            ? null
            : RowsFinder.find(files.get(0), given);
    InferredTable inner = rows == null ? null : atRows(files, given, rows, sample);
    return inner != null ? inner : ofWholeRecords(files, given, sample);
  }

  /** Gives null unless every document has sound records there. */
  private static @Nullable InferredTable atRows(
      List<ListedFile> files, Map<String, String> given, String rows, long sample)
      throws IOException {
    try {
      InferredTable table =
          ofWholeRecords(
              files, new TableProperties(given).with(TableProperties.ROWS, rows).asMap(), sample);
      return table.malformed() == 0 && !table.row().names().isEmpty() ? table : null;
    } catch (DataException e) {
      // The files may be lines after all. If they are not, the next pass fails too.
      return null;
    }
  }

  /** Looks for no records inside the documents. */
  public static InferredTable ofWholeRecords(
      List<ListedFile> files, Map<String, String> properties, long sample) throws IOException {
    RecordShapes shapes = new RecordShapes(properties);
    shapes.read(files, sample);
    return new InferredTable(
        shapes.type(), properties, shapes.malformed(), shapes.hasMoreColumns());
  }
}
