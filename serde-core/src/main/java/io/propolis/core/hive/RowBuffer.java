package io.propolis.core.hive;

import io.propolis.core.table.Table;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** Holds one of Hive's rows in vectors. */
final class RowBuffer {
  private final ObjectInspector inspector;
  private final VectorAssigner assigner;
  private final StructColumnVector vectors;

  RowBuffer(Table table, ObjectInspector inspector) {
    this.inspector = inspector;
    this.assigner = new VectorAssigner(table.row(), inspector, table);
    this.vectors = new StructColumnVector(1, Vectors.createCompactChildren(table.row().type(), 1));
  }

  boolean takes(ObjectInspector other) {
    return inspector == other;
  }

  ColumnVector[] hold(Object row) {
    Vectors.rewind(vectors, 0);
    assigner.assign(row, vectors, 0);
    return vectors.fields;
  }
}
