package io.propolis.json.infer;

import io.propolis.core.DataException;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.json.option.JsonOptions;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What some records have held. Surveys of different files add up, on any machine. */
public final class Survey implements Serializable {
  private static final long serialVersionUID = 1L;

  static final int MAX_COLUMNS = 2000;

  /** The column of records whose keys are data. */
  private static final String ENTRIES = "entries";

  final Shape row = new Shape();
  final ConnectSchemas annotations = new ConnectSchemas();
  long records;
  long malformed;
  boolean hasMoreColumns;
  boolean hasUnreadableKeys;

  /** Whether {@code propolis.rows} has passed over any value. */
  boolean leftValues;

  @Nullable DataException failure;

  public Survey add(Survey other) {
    row.addAll(other.row, Integer.MAX_VALUE);
    annotations.addAll(other.annotations);
    records += other.records;
    malformed += other.malformed;
    hasMoreColumns |= other.hasMoreColumns;
    hasUnreadableKeys |= other.hasUnreadableKeys;
    leftValues |= other.leftValues;
    failure = failure != null ? failure : other.failure;
    if (row.fields.size() > MAX_COLUMNS && !DataKeys.inRow(row)) {
      hasMoreColumns = true;
      row.fields
          .keySet()
          .retainAll(row.fields.keySet().stream().limit(MAX_COLUMNS).collect(Collectors.toSet()));
    } else if (row.fields.size() > MAX_COLUMNS) {
      row.becomeMap();
    }
    return this;
  }

  public long malformed() {
    return malformed;
  }

  boolean hasKeys() {
    return !row.fields.isEmpty() || row.values != null;
  }

  /** Ends the survey. */
  public InferredTable toTable() {
    ShapeTypes types = new ShapeTypes(annotations);
    boolean keyed = row.values != null || DataKeys.inRow(row);
    List<String> only = Collections.singletonList(ENTRIES);
    InferredTable table =
        new InferredTable(
            keyed
                ? ColumnType.struct(only, Collections.singletonList(types.map(row, only)))
                : types.struct(row, Collections.emptyList()),
            types.remarks());
    table.setHasMoreColumns(hasMoreColumns && !keyed);
    table.setFailure(failure);
    table.setRecords(records);
    if (keyed) {
      table.properties().put(TableProperties.PATH_PREFIX + ENTRIES, "$");
      table
          .notes()
          .add(
              "The records' keys look like data, so each record is one map, "
                  + ENTRIES
                  + ". For a row from each value, without its key, set "
                  + TableProperties.ROWS
                  + "=$.*");
    }
    addNotes(table.notes());
    return table;
  }

  private void addNotes(List<String> notes) {
    if (malformed > 0) {
      notes.add(
          "Malformed records: "
              + malformed
              + ". propolis check shows where, and "
              + TableProperties.MALFORMED
              + " says what to do with them");
    }
    if (hasUnreadableKeys) {
      notes.add(
          "Some keys are not UTF-8, and have no column. "
              + JsonOptions.ENCODING
              + " can name the charset");
    }
    if (row.has(Shape.Seen.ARRAY) && row.has(Shape.Seen.OBJECT)) {
      notes.add("Some records are arrays, which fill the columns from the first on");
    }
  }
}
