package io.propolis.pxf;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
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
  private final ByteSink chunk = new ByteSink(2 * CHUNK_BYTES);
  private @Nullable Rows piece;
  private Wire.@Nullable Writer writer;
  private @Nullable IOException failure;

  public Chunks(FragmentRows rows, Wire wire) {
    this.rows = rows;
    this.wire = wire;
  }

  /** Gives null at the end. */
  public byte @Nullable [] next() throws IOException {
    if (failure != null) {
      throw failure;
    }
    chunk.reset();
    int whole = 0;
    try {
      for (Rows row; whole < CHUNK_BYTES && (row = rows.next()) != null; whole = chunk.length()) {
        write(row);
      }
    } catch (IOException | RuntimeException e) {
      // Once rows have been sent, the database shows an exception only as "transfer error". So the
      // reason goes first.
      failure = fatal(e);
      chunk.setLength(whole);
      wire.writeError(String.valueOf(failure.getMessage()), chunk);
    }
    return chunk.length() == 0 ? null : chunk.toByteArray();
  }

  /** A plain IOException, because the agent takes EOFException and some others for one bad row. */
  public static IOException fatal(Exception cause) {
    boolean ours = cause instanceof DataException || cause instanceof TableException;
    return new IOException(ours ? cause.getMessage() : cause.toString(), cause);
  }

  private void write(Rows row) {
    if (row != piece || writer == null) {
      piece = row;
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
      wire.writeError(rejection, chunk);
    }
  }
}
