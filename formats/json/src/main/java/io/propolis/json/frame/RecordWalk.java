package io.propolis.json.frame;

import io.propolis.core.io.ByteSource;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.type.Projection;
import io.propolis.json.option.JsonOptions;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Steps through the sound records of a split, for a caller that has no columns yet. */
public final class RecordWalk implements Closeable {
  private final RecordCursor cursor;
  private final Scan scan;
  private final Batch noColumns = new Batch(new ColumnVector[0], 1);

  /** Takes the options of a table with no columns, which skips malformed records. */
  public RecordWalk(JsonOptions options, ByteSource file, long start, long length)
      throws IOException {
    cursor = new JsonFiles(options, file, JsonFiles.FIRST_BUFFER_SIZE).open(start, length);
    scan = ScanRequest.of(Projection.NONE).over(options.table(), cursor);
  }

  /** A scanner at the next record, whose syntax has been checked. Null at the end. */
  public @Nullable JsonScanner next() throws IOException {
    if (!scan.nextRow(noColumns)) {
      return null;
    }
    JsonScanner in = ((FileCursor) cursor).in;
    in.allowLineEnds(true);
    in.restart(cursor.recordPosition());
    return in;
  }

  public long malformed() {
    return scan.count(FaultListener.Outcome.MALFORMED_ROWS_SKIPPED);
  }

  /** Whether {@code propolis.rows} has passed over any value so far. */
  public boolean hasLeftValues() {
    return cursor instanceof FileCursor && ((FileCursor) cursor).hasLeftValues();
  }

  @Override
  public void close() throws IOException {
    scan.close();
  }
}
