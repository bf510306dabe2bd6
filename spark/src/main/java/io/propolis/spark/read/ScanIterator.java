package io.propolis.spark.read;

import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Scan;
import java.io.Closeable;
import java.io.IOException;
import java.util.NoSuchElementException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * A scan as Spark iterates over it. Its elements are batches unless rows are asked for: Spark's own
 * readers pass those for rows too.
 */
final class ScanIterator extends scala.collection.AbstractIterator<Object> implements Closeable {
  private final Scan scan;
  private final Batch batch;
  private final ColumnarBatch columns;
  private final @Nullable UnsafeProjection toRow;
  private int taken;
  private boolean closed;

  /** Spark closes it after the split, or when the task ends. */
  ScanIterator(Scan scan, Batch batch, ColumnarBatch columns, @Nullable UnsafeProjection toRow) {
    this.scan = scan;
    this.batch = batch;
    this.columns = columns;
    this.toRow = toRow;
  }

  @SuppressWarnings("unchecked")
  scala.collection.Iterator<InternalRow> asRows() {
    return (scala.collection.Iterator<InternalRow>) (scala.collection.Iterator<?>) this;
  }

  @Override
  public boolean hasNext() {
    try {
      if (!closed && taken == batch.size()) {
        taken = 0;
        if (!scan.next(batch)) {
          close();
        }
        columns.setNumRows(batch.size());
      }
      return !closed;
    } catch (IOException e) {
      // Spark tells a missing or corrupt file by the class of what is thrown.
      return ExceptionUtils.rethrow(e);
    }
  }

  @Override
  public Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    if (toRow != null) {
      return toRow.apply(columns.getRow(taken++));
    }
    taken = batch.size();
    return columns;
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      scan.logFaults();
      scan.close();
    }
  }
}
