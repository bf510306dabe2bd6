package io.propolis.pxf;

import io.propolis.core.DataException;
import io.propolis.core.text.ByteSink;
import io.propolis.pxf.read.FragmentRows;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.wire.Wire;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A fragment as chunks of ready-made rows, which the agent copies to the database untouched. A bad
 * row goes into the chunk as an error, and never out as an exception: the agent would answer that
 * with a line of CSV in the middle of the stream.
 */
public final class Chunks {
  private static final int CHUNK_BYTES = 60 << 10;

  private final FragmentRows rows;
  private final Wire wire;
  private final int minBytes;
  private final ByteSink chunk = new ByteSink(2 * CHUNK_BYTES);

  private Wire.@Nullable Writer writer;
  private @Nullable IOException failure;

  public Chunks(FragmentRows rows, Wire wire) {
    this(rows, wire, CHUNK_BYTES);
  }

  /** A chunk ends with the row that brings it to that size. */
  public Chunks(FragmentRows rows, Wire wire, int minBytes) {
    this.rows = rows;
    this.wire = wire;
    this.minBytes = minBytes;
  }

  /** Gives null at the end. */
  public byte @Nullable [] next() throws IOException {
    if (failure != null) {
      throw failure;
    }
    chunk.reset();
    int whole = 0;
    try {
      for (Rows row; whole < minBytes && (row = rows.next()) != null; whole = chunk.length()) {
        write(row);
      }
    } catch (IOException | RuntimeException e) {
      // Once rows have been sent, the database shows an exception only as "transfer error". So the
      // reason goes first.
      failure = e instanceof IOException ? (IOException) e : FragmentRows.fatal(e);
      chunk.setLength(whole);
      wire.writeError(String.valueOf(failure.getMessage()), "", chunk);
    }
    return chunk.length() == 0 ? null : chunk.toByteArray();
  }

  private void write(Rows row) {
    if (writer == null) {
      writer = wire.writer(row.cells());
    }
    String rejection = row.rejection();
    int start = chunk.length();
    try {
      if (rejection == null) {
        writer.writeRow(row.slot(), chunk);
      }
    } catch (DataException e) {
      chunk.setLength(start);
      rejection = row.locate() + ": " + e.getMessage();
    }
    if (rejection != null) {
      wire.writeError(rejection, row.rejectedRecord(), chunk);
    }
  }
}
