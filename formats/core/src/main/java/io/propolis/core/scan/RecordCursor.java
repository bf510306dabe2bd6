package io.propolis.core.scan;

import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Walks the records of one format and decodes them into vectors. It applies no policy. */
public interface RecordCursor extends Closeable {
  /** The decoders of one projection. */
  interface Plan {
    /** Makes the cursor decode with them from now on. */
    void use();
  }

  /** Some plan must be in use before the first record. */
  Plan plan(Projection projection);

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

  /** Decodes the current record once more, under the plan that is now in use. */
  void decodeAgain(ColumnVector[] columns, int row);

  Faults faults();

  /** What its decoders spend from. */
  MemoryBudget memory();

  /** The size of the buffer that vectors now refer to. */
  default int bufferBytes() {
    return 0;
  }

  /** The current record as users would want to see it. */
  String recordText();

  /** Names the file and the byte offset of a fault's position in the current record. */
  String locate(int position);

  /** The position at which the current record starts. */
  default int recordPosition() {
    return 0;
  }

  /** About how far into the file the cursor is. */
  default long fileOffset() {
    return 0;
  }
}
