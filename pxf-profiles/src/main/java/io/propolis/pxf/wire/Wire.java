package io.propolis.pxf.wire;

import io.propolis.core.text.ByteSink;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How rows travel between the database and the agent. */
public interface Wire {
  /** Appends rows to a chunk. */
  interface Writer {
    void writeRow(int slot, ByteSink chunk);
  }

  /** Takes the rows that the database sends. A stream that ends inside a row is an error. */
  interface Reader {
    /**
     * Gives the next row, or null at the end. An item is null, a String in PostgreSQL's text form,
     * or a Boolean, Long, Double or byte array.
     */
    @Nullable Object @Nullable [] next() throws IOException;
  }

  Charset charset();

  /** Writes what a slot of the cells holds at the time of each call. */
  Writer writer(List<Cell> cells);

  /**
   * Appends what makes the database reject one row with this message. The record, which may be
   * empty, is only for the error log.
   */
  void writeError(String message, String record, ByteSink chunk);

  Reader reader(InputStream in);
}
