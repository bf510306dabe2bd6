package io.propolis.json.table;

import io.propolis.core.TableException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.write.JsonRowEncoder;
import io.propolis.core.write.RowEncoder;
import io.propolis.json.frame.JsonFiles;
import io.propolis.json.option.JsonOptions;
import io.propolis.json.option.Respeller;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table of JSON files, free of any host. */
public final class JsonTable implements TableFormat {
  private final JsonOptions options;

  public JsonTable(Table table) {
    this(table, null);
  }

  public JsonTable(Table table, @Nullable Respeller respeller) {
    options = new JsonOptions(table, respeller);
  }

  @Override
  public Table table() {
    return options.table();
  }

  public JsonOptions options() {
    return options;
  }

  @Override
  public RecordCursor open(ByteSource file, long start, long length) throws IOException {
    table().properties().refuseLineSkipping();
    return new JsonFiles(options, file, JsonFiles.FIRST_BUFFER_SIZE).open(start, length);
  }

  /** Refuses a table that would not read back what was written to it. */
  public RowEncoder newEncoder() {
    return newEncoder(table().row());
  }

  /** For the row, or for one column alone. */
  public RowEncoder newEncoder(Column place) {
    if (!options.rows().isEmpty()
        || !table().row().children().stream().allMatch(options::takesKey)) {
      throw new TableException(
          "Cannot write to a table with "
              + TableProperties.ROWS
              + ", a column path, an error column or an unmapped column");
    }
    if (!options.charsetExtendsAscii()) {
      throw table()
          .properties()
          .wrong(JsonOptions.ENCODING, "this charset can be read but not written");
    }
    refuseSharedKeys(table().row());
    return new JsonRowEncoder(place, table().clock(), options);
  }

  private void refuseSharedKeys(Column column) {
    Set<String> keys = new HashSet<>();
    for (Column child : column.children()) {
      if (column.kind() == Kind.STRUCT && !keys.add(options.keyOf(child))) {
        throw new TableException(
            "Cannot write column "
                + child
                + ", as another has the same key: "
                + Excerpt.of(options.keyOf(child)));
      }
      refuseSharedKeys(child);
    }
  }
}
