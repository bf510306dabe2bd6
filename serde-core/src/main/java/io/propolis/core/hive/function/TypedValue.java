package io.propolis.core.hive.function;

import io.propolis.core.hive.HiveTypes;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Limits;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** A table of one row, so that functions convert by the rules that tables do. */
public final class TypedValue {
  public final Table table;

  /** The place of the value: the table's one column, or its row. */
  public final Column column;

  public final ColumnVector[] vectors;
  public final ColumnVector vector;

  private TypedValue(ColumnType type, boolean asRow, Map<String, String> given, Limits limits) {
    Map<String, String> properties = new HashMap<>();
    properties.put(TableProperties.MAX_RECORD_BYTES, Integer.toString(limits.recordBytes()));
    properties.put(TableProperties.MAX_RECORD_MEMORY, Integer.toString(limits.recordMemory()));
    properties.put(TableProperties.MAX_DEPTH, Integer.toString(limits.depth()));
    properties.putAll(TableProperties.ofOnly(given).asMap());
    table =
        new Table(
            asRow
                ? type
                : ColumnType.struct(
                    Collections.singletonList("$"), Collections.singletonList(type)),
            new TableProperties(properties),
            Engine.of(HiveTypes.clock()));
    table
        .properties()
        .refuse(
            "it applies to files, and not to a value",
            TableProperties.ROWS,
            TableProperties.LAYOUT,
            TableProperties.MANIFEST,
            "skip.",
            "avro.schema.");
    if (!asRow) {
      table
          .properties()
          .refuse(
              "it applies to the fields of a struct",
              TableProperties.PATH_PREFIX,
              TableProperties.ERROR_COLUMN,
              TableProperties.UNMAPPED_COLUMN);
    }
    column = asRow ? table.row() : table.row().child(0);
    vectors = Vectors.createChildren(table.row().type(), 1);
    vector = asRow ? new StructColumnVector(1, vectors) : vectors[0];
  }

  /** The value is a column named {@code $}. */
  public static TypedValue inColumn(ColumnType type, Limits limits) {
    return new TypedValue(type, false, Collections.emptyMap(), limits);
  }

  /** A struct's fields are the columns, so that properties name them as they would a table's. */
  public static TypedValue under(Map<String, String> properties, ColumnType type, Limits limits) {
    return new TypedValue(type, type.kind() == Kind.STRUCT, properties, limits);
  }

  /** The value's vector, ready to be written. */
  public ColumnVector cleared() {
    Vectors.rewind(vectors, 0);
    return vector;
  }
}
