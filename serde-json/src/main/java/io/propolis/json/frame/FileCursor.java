package io.propolis.json.frame;

import io.propolis.core.DataException;
import io.propolis.core.batch.Vectors;
import io.propolis.core.table.Policy;
import io.propolis.core.table.TableProperties;
import io.propolis.json.option.JsonOptions;
import io.propolis.json.option.Layout;
import io.propolis.json.scan.SyntaxError;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Reads the records of a file's split. A record is decoded in the hope that it lies within the
 * window; if it runs off the end, the window moves on and the record is decoded again.
 */
final class FileCursor extends JsonCursor {
  private final InputWindow window;
  private final Framer framer;
  private final boolean lines;
  private final int maxBytes;

  FileCursor(JsonOptions options, InputWindow window, Framer framer, boolean lines) {
    super(options, window.scanner());
    this.window = window;
    this.framer = framer;
    this.lines = lines;
    this.maxBytes = options.table().limits().recordBytes();
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) throws IOException {
    if (row == 0) {
      in.releaseTexts();
    }
    while (true) {
      faults.clear();
      try {
        return read(columns, row);
      } catch (SyntaxError error) {
        if (!window.mayHaveCut(error) && dropMalformed(error)) {
          return true;
        }
      }
      Vectors.rewind(columns, row);
      if (row > 0) {
        return false;
      }
      framer.refill();
    }
  }

  private boolean read(ColumnVector[] columns, int row) {
    Framer.Found found = framer.next();
    if (found == Framer.Found.RECORD) {
      if (decode(columns, row) > maxBytes) {
        throw window.tooLarge(framer.checkpoint());
      }
      framer.valueTaken();
    } else if (found == Framer.Found.NOT_A_RECORD) {
      malformed(framer.valueStart(), framer.checkpoint(), framer.valueStart(), framer.problem());
    }
    return found != Framer.Found.END;
  }

  /** Gives false if the malformed record's end is not yet in the window. */
  private boolean dropMalformed(SyntaxError error) {
    int start = framer.checkpoint();
    if (error.position() - start > maxBytes) {
      throw window.tooLarge(start);
    }
    if (error.isPastLimit()) {
      throw new DataException(locate(error.position()) + ": " + error.problem());
    }
    if (!lines) {
      throw new DataException(
          locate(error.position()) + ": the JSON document is cut or damaged: " + error.problem());
    }
    int end = Lines.nextGroup(in.buffer(), start, in.limit());
    if (end == Lines.NOT_FOUND) {
      end = in.limit();
    }
    if (options.table().malformed() != Policy.FAIL) {
      if (end - start > maxBytes) {
        throw new DataException(
            locate(error.position())
                + ": "
                + error.problem()
                + ", and "
                + options.table().limits().tooLarge("the malformed record")
                + ", which is too much to drop");
      }
      if (end == in.limit() && !window.ended()) {
        return false;
      }
    }
    boolean spansLines =
        Lines.isEnd(in.buffer()[error.position()]) && options.layout() == Layout.AUTO;
    malformed(
        start,
        end,
        error.position(),
        error.problem()
            + (spansLines
                ? " (records that span lines need '" + TableProperties.LAYOUT + "'='document')"
                : ""));
    framer.resumeAtGroup(end);
    return true;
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
