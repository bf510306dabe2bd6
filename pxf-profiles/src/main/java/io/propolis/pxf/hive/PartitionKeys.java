package io.propolis.pxf.hive;

import io.propolis.core.DataException;
import io.propolis.core.io.PartitionName;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.TypeParser;
import io.propolis.core.value.ValueSink;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.wire.Cell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/** The values of a Hive partition's keys. Immutable. */
final class PartitionKeys {
  private final List<FieldSchema> keys;
  private final List<String> values;

  PartitionKeys(List<FieldSchema> keys, List<String> values) {
    this.keys = keys;
    this.values = values;
  }

  /** In their Hive types, by the index of the external column that has each one's name. */
  Map<Integer, Cell> byColumn(ExternalTable external) {
    Map<Integer, Cell> cells = new HashMap<>();
    for (int key = 0; key < values.size(); key++) {
      for (int i = 0; i < external.columns().size(); i++) {
        if (external.columns().get(i).name().equalsIgnoreCase(keys.get(key).getName())) {
          cells.put(i, cell(keys.get(key), values.get(key)));
        }
      }
    }
    return cells;
  }

  private static Cell cell(FieldSchema key, String value) {
    Cell cell = Cell.of(TypeParser.parse(key.getType()), 1);
    if (!value.equals(PartitionName.NULL)
        && !ValueSink.of(cell.type, Zone.UTC).putText(cell.vector, 0, value)) {
      throw new DataException(
          "The partition "
              + key.getName()
              + "="
              + Excerpt.of(value)
              + " does not fit "
              + cell.type);
    }
    return cell;
  }
}
