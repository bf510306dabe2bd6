package io.propolis.spark.write;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** One file that is being written. */
interface RowFile extends Closeable {
  /** Takes the row in slot 0. */
  void write(ColumnVector[] columns) throws IOException;
}
