package io.propolis.core.write;

import io.propolis.core.DataException;
import io.propolis.core.table.Limits;
import io.propolis.core.text.ByteSink;
import io.propolis.core.type.Column;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Turns rows of vectors into the bytes of one format. It belongs to one thread. */
public interface RowEncoder {
  /** The row's bytes, which stay valid until the next call. */
  ByteSink encode(ColumnVector[] columns, int row) throws IOException;

  /** As {@link #encode}, but refuses a row that could not be read back. */
  default ByteSink encodeWithin(Limits limits, ColumnVector[] columns, int row) throws IOException {
    ByteSink bytes = encode(columns, row);
    if (bytes.length() > limits.recordBytes()) {
      throw new DataException(
          "Cannot write what could not be read back: " + limits.tooLarge("the row"));
    }
    return bytes;
  }

  /** The error for a value that the format cannot store as it is. */
  static DataException cannotWrite(Column column, String why) {
    return new DataException("Cannot write column " + column + ": " + why);
  }
}
