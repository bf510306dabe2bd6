package io.propolis.json.frame;

import io.propolis.core.DataException;
import io.propolis.core.json.SyntaxError;
import io.propolis.core.vector.Vectors;
import io.propolis.json.option.JsonOptions;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Reads the records of a file's split. A record is decoded in the hope that it lies within the
 * window; if it runs off the end, the window moves on and the record is decoded again.
 */
final class FileCursor extends JsonCursor {
  private final InputWindow window;
  private final Framer framer;

  private final int maxBytes;

  FileCursor(JsonOptions options, InputWindow window, Framer framer) {
    super(options, window.scanner());
    this.window = window;
    this.framer = framer;

    this.maxBytes = options.table().limits().recordBytes();
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) throws IOException {
    if (row == 0) {
      startBatch();
    }
    while (true) {
      faults.clear();
      try {
        return readOrDrop(columns, row);
      } catch (SyntaxError needsMore) {
        Vectors.rewind(columns, row);
        memory.restartRecord();
        if (row > 0) {
          return false;
        }
        framer.refill();
      }
    }
  }

  /** Throws {@link SyntaxError} only where the window ends too soon. */
  private boolean readOrDrop(ColumnVector[] columns, int row) {
    while (true) {
      try {
        return read(columns, row);
      } catch (SyntaxError error) {
        if (window.mayHaveCut(error)) {
          throw error;
        }
        if (dropMalformed(error)) {
          return true;
        }
        Vectors.rewind(columns, row);
        memory.restartRecord();
        faults.clear();
      }
    }
  }

  private boolean read(ColumnVector[] columns, int row) {
    Framer.Found found = framer.next();
    if (found == Framer.Found.RECORD) {
      if (decode(columns, row) > maxBytes) {
        throw window.tooLarge(framer.checkpoint());
      }
      framer.recordTaken();
    } else if (found == Framer.Found.BLANK_LINE) {
      blankLine(columns, row);
    } else if (found == Framer.Found.NOT_A_RECORD) {
      malformed(framer.valueStart(), framer.checkpoint(), framer.valueStart(), framer.problem());
    }
    return found != Framer.Found.END;
  }

  /** Gives false if the record only spans lines, and is to be read again. */
  private boolean dropMalformed(SyntaxError error) {
    int start = framer.checkpoint();
    if (error.position() - start > maxBytes) {
      throw window.tooLarge(start);
    }
    if (error.isPastLimit()) {
      throw new DataException(locate(error.position()) + ": " + error.problem());
    }
    if (!framer.readsLines()) {
      throw new DataException(
          locate(error.position()) + ": the JSON document is cut or damaged: " + error.problem());
    }
    try {
      if (!framer.passOver(error)) {
        return false;
      }
    } catch (SyntaxError needsMore) {
      if (in.limit() - start <= maxBytes + LookAhead.MAX_BYTES) {
        throw needsMore;
      }
      throw tooMuchToDrop(error);
    }
    if (framer.checkpoint() - start > maxBytes) {
      throw tooMuchToDrop(error);
    }
    malformed(start, framer.checkpoint(), error.position(), error.problem());
    return true;
  }

  private DataException tooMuchToDrop(SyntaxError error) {
    return new DataException(
        locate(error.position())
            + ": "
            + error.problem()
            + ", and "
            + options.table().limits().tooLarge("the malformed record")
            + ", which is too much to drop");
  }

  boolean hasLeftValues() {
    return framer.hasLeftValues();
  }

  @Override
  public String locate(int position) {
    return window.locate(position);
  }

  @Override
  public long fileOffset() {
    return window.offsetOf(framer.checkpoint());
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
