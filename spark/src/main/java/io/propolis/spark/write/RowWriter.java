package io.propolis.spark.write;

import io.propolis.core.type.ColumnType;
import io.propolis.core.vector.Vectors;
import io.propolis.spark.table.SourceOptions;
import io.propolis.spark.table.SparkTypes;
import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.types.StructType;

/** Takes Spark's rows for one file. */
final class RowWriter extends OutputWriter {
  private final String path;
  private final RowFile file;
  private final RowAssigner[] assigners;
  private final ColumnVector[] vectors;
  private final MultiValuedColumnVector[] parents;

  RowWriter(
      String path, RowFile file, ColumnType written, StructType columns, SourceOptions options) {
    this.path = path;
    this.file = file;
    this.assigners =
        SparkTypes.children(columns).stream()
            .map(type -> RowAssigner.of(type, options))
            .toArray(RowAssigner[]::new);
    this.vectors = Vectors.createCompactChildren(written, 1);
    this.parents = Vectors.parentsIn(vectors);
  }

  @Override
  public void write(InternalRow row) {
    Vectors.rewindAll(parents);
    Assigners.fields(assigners, row, vectors, 0);
    try {
      file.write(vectors);
    } catch (IOException e) {
      ExceptionUtils.rethrow(e);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      ExceptionUtils.rethrow(e);
    }
  }

  @Override
  public String path() {
    return path;
  }
}
