package io.propolis.core.hive;

import io.propolis.core.TableException;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.type.Column;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * Gives batches to a vectorized task, and a {@link RowWritable} to any other caller. Every
 * partition is read with the table's columns and properties. It must not be a
 * SelfDescribingInputFormatInterface, or Hive would hand its rows to the table's SerDe, which may
 * be of another format.
 */
public abstract class PropolisInputFormat extends FileInputFormat<NullWritable, Writable>
    implements VectorizedInputFormatInterface {
  protected abstract TableFormat define(HiveTable table, FileSplit split);

  /**
   * The table that a file or folder belongs to: by the task's plan if it has one, and else by the
   * job.
   */
  protected static HiveTable tableOf(JobConf job, Path path) {
    MapWork work = QueryPlan.of(job);
    PartitionDesc partition = work == null ? null : QueryPlan.partition(work, path);
    TableDesc planned =
        partition != null
            ? partition.getTableDesc()
            : work == null ? null : QueryPlan.joinedTable(work, path);
    return planned == null ? HiveTable.ofJob(job) : HiveTable.of(planned.getProperties(), job);
  }

  @Override
  public final RecordReader<NullWritable, Writable> getRecordReader(
      InputSplit split, JobConf job, @Nullable Reporter reporter) throws IOException {
    FileSplit file = (FileSplit) split;
    HiveTable table = tableOf(job, file.getPath());
    table.properties().refuseLineSkipping();
    TableFormat format = define(table, file);
    Column row = format.table().row();
    if (row.children().isEmpty()) {
      throw new TableException("The job does not say what to read. Set columns and columns.types");
    }
    FileRange range = new FileRange(file, job, reporter == null ? Reporter.NULL : reporter);
    MapWork work = QueryPlan.of(job);
    PartitionDesc partition = work == null ? null : QueryPlan.partition(work, file.getPath());
    if (work != null) {
      QueryPlan.refuseSharedLocations(work, job);
    }
    if (work == null || partition == null || !QueryPlan.wantsBatches(job, work, partition)) {
      return new RowRecordReader(range, format, other -> define(other, file));
    }
    VectorizedRowBatchCtx context = work.getVectorizedRowBatchCtx();
    if (context.getDataColumnCount() != row.children().size()) {
      throw new TableException("The table's columns changed while the query was running");
    }
    return new BatchRecordReader(range, format, context, partition, PlanProjection.of(row, work));
  }

  @Override
  public final VectorizedSupport.Support[] getSupportedFeatures() {
    return new VectorizedSupport.Support[] {VectorizedSupport.Support.DECIMAL_64};
  }
}
