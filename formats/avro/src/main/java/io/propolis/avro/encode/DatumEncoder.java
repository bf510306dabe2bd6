package io.propolis.avro.encode;

import io.propolis.avro.datum.DatumOutput;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Writes one slot of one column as a value of one schema. */
public interface DatumEncoder {
  void encode(ColumnVector vector, int row, DatumOutput out);
}
