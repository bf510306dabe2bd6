package io.propolis.avro.function;

import io.propolis.core.batch.Vectors;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.table.Limits;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** A table of one column and one row, so that functions convert by the rules that tables do. */
final class TypedValue {
  final Table table;
  final Column column;
  final ColumnVector[] vectors;

  TypedValue(ColumnType type, Limits limits) {
    Map<String, String> properties = new HashMap<>();
    properties.put(TableProperties.MAX_RECORD_BYTES, Integer.toString(limits.recordBytes()));
    properties.put(TableProperties.MAX_DEPTH, Integer.toString(limits.depth()));
    table =
        new Table(
            ColumnType.struct(Collections.singletonList("$"), Collections.singletonList(type)),
            new TableProperties(properties),
            HiveTypes.clock());
    column = table.row().child(0);
    vectors = Vectors.createChildren(table.row().type(), 1);
  }

  /** The column's vector, ready to be written. */
  ColumnVector cleared() {
    Vectors.rewind(vectors, 0);
    return vectors[0];
  }
}
