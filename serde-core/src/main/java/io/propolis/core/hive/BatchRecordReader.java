package io.propolis.core.hive;

import io.propolis.core.io.Closing;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.scan.TableScan;
import io.propolis.core.type.Projection;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RecordReader;

/** Reads a split straight into the batches of Hive's vectorized operators. */
final class BatchRecordReader implements RecordReader<NullWritable, Writable> {
  private final FileRange range;
  private final VectorizedRowBatchCtx context;
  private final Object[] partitionValues;
  private final ColumnVector[] columns;
  private final TableScan scan;

  BatchRecordReader(
      FileRange range,
      TableFormat format,
      VectorizedRowBatchCtx context,
      PartitionDesc partition,
      Projection projection)
      throws IOException {
    this.range = range;
    this.context = context;
    this.partitionValues = new Object[context.getPartitionColumnCount()];
    VectorizedRowBatchCtx.getPartitionValues(context, partition, partitionValues);
    this.columns = new ColumnVector[context.getDataColumnCount()];
    RecordCursor cursor = range.open(format);
    this.scan =
        Closing.onFailure(
            cursor, () -> new TableScan(format.table(), cursor, projection, range.counters()));
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    VectorizedRowBatch batch = (VectorizedRowBatch) value;
    batch.reset();
    // Every time, because a combined split hands one batch from partition to partition.
    context.addPartitionColsToBatch(batch, partitionValues);
    System.arraycopy(batch.cols, 0, columns, 0, columns.length);
    batch.size = scan.fill(columns, batch.getMaxSize());
    return batch.size > 0;
  }

  @Override
  public NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public Writable createValue() {
    return context.createVectorizedRowBatch();
  }

  @Override
  public long getPos() {
    return scan.fileOffset();
  }

  @Override
  public float getProgress() {
    return range.progress(getPos());
  }

  @Override
  public void close() throws IOException {
    range.counters().log();
    scan.close();
  }
}
