package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Takes the next value of one schema, and writes or nulls one slot of one column. */
interface DatumDecoder {
  void decode(DatumInput in, ColumnVector vector, int row);
}
