package io.propolis.avro.decode;

import io.propolis.avro.datum.Located;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Stores the usual values of one field of a run, and leaves the others to its decoder. */
interface ColumnLoop {
  /**
   * Takes the values from index {@code from} up to {@code to}, where index 0 belongs in slot {@code
   * first}, and gives the index at which it stopped. The slots are marked as not null already, and
   * it may put anything in that of a null.
   */
  int store(byte[] bytes, Located values, int from, int to, ColumnVector vector, int first);
}
