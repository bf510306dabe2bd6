package io.propolis.core.hive;

import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.type.Projection;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RecordReader;
import org.jspecify.annotations.Nullable;

/** Reads a split straight into the batches of Hive's vectorized operators. */
final class BatchRecordReader implements RecordReader<NullWritable, Writable> {
  private final FileRange range;
  private final VectorizedRowBatchCtx context;
  private final Object[] partitionValues;
  private final Scan scan;
  private @Nullable Batch vectors;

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
    this.scan =
        ScanRequest.of(projection)
            .heardBy(range.counters())
            .over(format.table(), range.open(format));
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    VectorizedRowBatch batch = (VectorizedRowBatch) value;
    batch.reset();
    // Every time, because a combined split hands one batch from partition to partition.
    context.addPartitionColsToBatch(batch, partitionValues);
    if (vectors == null || !holds(vectors, batch)) {
      vectors =
          new Batch(Arrays.copyOf(batch.cols, context.getDataColumnCount()), batch.getMaxSize());
    }
    scan.next(vectors);
    batch.size = vectors.size();
    return batch.size > 0;
  }

  private static boolean holds(Batch vectors, VectorizedRowBatch batch) {
    ColumnVector[] columns = vectors.columns();
    return IntStream.range(0, columns.length).allMatch(i -> columns[i] == batch.cols[i]);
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
    scan.logFaults();
    scan.close();
  }
}
