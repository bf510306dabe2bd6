package io.propolis.json;

import io.propolis.core.compress.Compression;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.PropolisInputFormat;
import io.propolis.core.scan.TableFormat;
import io.propolis.json.table.JsonTable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.jspecify.annotations.Nullable;

/** Reads JSON files of any layout, plain or compressed. */
public final class JsonInputFormat extends PropolisInputFormat implements JobConfigurable {
  private @Nullable CompressionCodecFactory codecs;

  @Override
  public void configure(JobConf job) {
    codecs = new CompressionCodecFactory(job);
  }

  @Override
  protected TableFormat define(HiveTable table, FileSplit split) {
    table.refuseRecordDelimiter();
    return new JsonTable(table.toTable());
  }

  /** The reader is right for any splits. This only saves tasks that would have nothing to do. */
  @Override
  protected boolean isSplitable(FileSystem fileSystem, Path file) {
    return Compression.byName(file.getName()) == null
        && (codecs == null || codecs.getCodec(file) == null);
  }
}
