package io.propolis.avro.blob;

import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.PropolisInputFormat;
import io.propolis.core.scan.TableFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;

/** Reads whole files as values: all those of a folder, or those that its manifest lists. */
public final class BlobInputFormat extends PropolisInputFormat
    implements CombineHiveInputFormat.AvoidSplitCombination {
  private static final long SPLIT_BYTES = 128L << 20;

  @Override
  protected TableFormat define(HiveTable table, FileSplit split) {
    return new BlobTable(table, split);
  }

  @Override
  protected boolean isSplitable(FileSystem fileSystem, Path file) {
    return false;
  }

  /** Hive on MapReduce would otherwise list the files itself, and never see the manifest. */
  @Override
  public boolean shouldSkipCombine(Path path, Configuration conf) {
    return true;
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    List<InputSplit> splits = new ArrayList<>();
    long splitBytes =
        Math.min(
            SPLIT_BYTES, job.getLong("mapreduce.input.fileinputformat.split.maxsize", SPLIT_BYTES));
    for (Path input : getInputPaths(job)) {
      Path folder = input.getFileSystem(job).makeQualified(input);
      Path manifest = BlobTable.manifestIn(folder, tableOf(job, folder).properties());
      if (manifest == null || BlobTable.isHivesStandIn(new Path(folder, BlobTable.STAND_IN))) {
        return wholeFiles(job, wanted);
      }
      splits.addAll(splitManifest(manifest, folder, splitBytes, job));
    }
    return splits.toArray(new InputSplit[0]);
  }

  /** Spark's HadoopRDD drops splits of no length, so a file of no bytes gets one byte. */
  private InputSplit[] wholeFiles(JobConf job, int wanted) throws IOException {
    InputSplit[] splits = super.getSplits(job, wanted);
    for (int i = 0; i < splits.length; i++) {
      if (splits[i].getLength() == 0) {
        splits[i] = new FileSplit(((FileSplit) splits[i]).getPath(), 0, 1, new String[0]);
      }
    }
    return splits;
  }

  private static List<InputSplit> splitManifest(
      Path path, Path folder, long splitBytes, JobConf job) throws IOException {
    List<InputSplit> splits = new ArrayList<>();
    long firstLine = 1;
    long bytes = 0;
    try (Manifest manifest = new Manifest(path, folder, job)) {
      for (Manifest.Entry entry = manifest.next(); entry != null; entry = manifest.next()) {
        if (bytes >= splitBytes) {
          splits.add(new ManifestSplit(path, folder, firstLine, entry.line - 1, bytes));
          firstLine = entry.line;
          bytes = 0;
        }
        bytes += manifest.sizeOf(entry) + 1;
      }
    }
    splits.add(new ManifestSplit(path, folder, firstLine, Long.MAX_VALUE, bytes + 1));
    return splits;
  }
}
