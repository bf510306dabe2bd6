package io.propolis.pxf.read;

import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Rejection;
import io.propolis.core.scan.Scan;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.wire.Cell;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the batches of one piece of a file. What would fail a query in Hive rejects only
 * the row.
 */
public final class Rows implements Closeable {
  private final Piece piece;
  private final Scan scan;
  private final Batch batch;
  private final List<Cell> cells;
  private long before;
  private int slot = -1;

  Rows(Piece piece, Scan scan, Batch batch, List<Cell> cells) {
    this.piece = piece;
    this.scan = scan;
    this.batch = batch;
    this.cells = cells;
  }

  /** One for each column of the external table. They stay the same objects from row to row. */
  public List<Cell> cells() {
    return cells;
  }

  /** Where the current row is in the cells. */
  public int slot() {
    return slot;
  }

  boolean next() throws IOException {
    if (++slot < batch.size()) {
      return true;
    }
    before += batch.size();
    slot = 0;
    return scan.next(batch);
  }

  /** Why the current row is bad, or null if it is not. */
  public @Nullable String rejection() {
    Rejection rejection = batch.rejection(slot);
    return rejection == null
        ? null
        : rejection
            + (rejection.fault().isMalformed()
                ? ". MALFORMED=null or skip would pass over it"
                : ". INVALID=null would make it NULL");
  }

  /** The head of the current row's record if it is bad, and else nothing. */
  public String rejectedRecord() {
    Rejection rejection = batch.rejection(slot);
    return rejection == null ? "" : rejection.record();
  }

  public String locate() {
    return piece + ", row " + (before + slot + 1);
  }

  @Override
  public void close() throws IOException {
    scan.logFaults();
    scan.close();
  }
}
