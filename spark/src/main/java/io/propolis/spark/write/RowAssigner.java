package io.propolis.spark.write;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.spark.table.SourceOptions;
import io.propolis.spark.table.SparkTypes;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;

/** Copies one of Spark's values into a slot of the vector that an encoder reads. */
interface RowAssigner {
  void assign(SpecializedGetters from, int ordinal, ColumnVector to, int slot);

  /** A time is written as text where the options have a pattern for it. */
  static ColumnType writtenType(DataType type, SourceOptions options) {
    return SparkTypes.of(type)
        .withScalars(
            scalar ->
                options.patternOf(scalar.kind()) != null || scalar.kind().isText()
                    ? ColumnType.of(Kind.STRING)
                    : scalar);
  }

  static RowAssigner of(DataType given, SourceOptions options) {
    DataType type = SparkTypes.stored(given);
    RowAssigner[] children =
        SparkTypes.children(type).stream()
            .map(child -> of(child, options))
            .toArray(RowAssigner[]::new);
    RowAssigner value = Assigners.of(type, children, options);
    return (from, ordinal, to, slot) -> {
      if (from.isNullAt(ordinal)) {
        Vectors.setNull(to, slot);
      } else {
        to.isNull[slot] = false;
        value.assign(from, ordinal, to, slot);
      }
    };
  }
}
