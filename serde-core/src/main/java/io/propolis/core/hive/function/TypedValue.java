package io.propolis.core.hive.function;

import io.propolis.core.hive.HiveTypes;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Limits;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.vector.Vectors;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** A table of one column and one row, so that functions convert by the rules that tables do. */
public final class TypedValue {
  public final Table table;
  public final Column column;
  public final ColumnVector[] vectors;

  public TypedValue(ColumnType type, Limits limits) {
    Map<String, String> properties = new HashMap<>();
    properties.put(TableProperties.MAX_RECORD_BYTES, Integer.toString(limits.recordBytes()));
    properties.put(TableProperties.MAX_RECORD_MEMORY, Integer.toString(limits.recordMemory()));
    properties.put(TableProperties.MAX_DEPTH, Integer.toString(limits.depth()));
    table =
        new Table(
            ColumnType.struct(Collections.singletonList("$"), Collections.singletonList(type)),
            new TableProperties(properties),
            Engine.of(HiveTypes.clock()));
    column = table.row().child(0);
    vectors = Vectors.createChildren(table.row().type(), 1);
  }

  /** The column's vector, ready to be written. */
  public ColumnVector cleared() {
    Vectors.rewind(vectors, 0);
    return vectors[0];
  }
}
