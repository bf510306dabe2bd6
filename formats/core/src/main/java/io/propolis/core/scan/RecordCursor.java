package io.propolis.core.scan;

import io.propolis.core.type.Projection;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Walks the records of one format and decodes them into vectors. It applies no policy. */
public interface RecordCursor extends Closeable {
  /** Chooses what to convert from now on. It must be called before the first record. */
  void project(Projection projection);

  /**
   * Decodes the next record into slot {@code row}, noting what is wrong with it in {@link #faults}.
   * After a malformed record the slot may be partly written.
   *
   * <p>Vectors may refer to the cursor's buffer, which is only reused when {@code row} is 0. So
   * false means the end of the input at row 0, and only the end of the batch at any later row.
   */
  boolean next(ColumnVector[] columns, int row) throws IOException;

  /**
   * After {@link #next}, may decode more records into the slots from {@code row} up to {@code end},
   * if the format can take many at once faster. None of them has a fault, and none is current
   * afterwards. Gives the first slot that is left.
   */
  default int nextRun(ColumnVector[] columns, int row, int end) {
    return row;
  }

  /** Decodes the current record once more, under the current projection. */
  void decodeAgain(ColumnVector[] columns, int row);

  Faults faults();

  /** The current record as users would want to see it. */
  String recordText();

  /** Names the file and the byte offset of a fault's position in the current record. */
  String locate(int position);

  /** The position at which the current record starts. */
  int recordPosition();

  /** About how far into the file the cursor is. */
  long fileOffset();
}
