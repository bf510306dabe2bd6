package io.propolis.cli.print;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Takes the rows of a command, from their vectors. */
public interface VectorOutput {
  void print(ColumnVector[] vectors, int slot) throws IOException;

  /** Ends the output, after a failure too. */
  void finish() throws IOException;
}
