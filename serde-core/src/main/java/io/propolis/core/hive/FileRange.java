package io.propolis.core.hive;

import io.propolis.core.io.HadoopFile;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import java.io.IOException;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** One split of one file, with what its readers have in common: opening, progress and counters. */
final class FileRange {
  private final FileSplit split;
  private final JobConf job;
  private final FaultCounters counters;

  FileRange(FileSplit split, JobConf job, Reporter reporter) {
    this.split = split;
    this.job = job;
    this.counters = new FaultCounters(reporter);
  }

  JobConf job() {
    return job;
  }

  FaultCounters counters() {
    return counters;
  }

  RecordCursor open(TableFormat format) throws IOException {
    return format.open(new HadoopFile(split.getPath(), job), split.getStart(), split.getLength());
  }

  float progress(long fileOffset) {
    return Math.max(0, Math.min(1, (fileOffset - split.getStart()) / (split.getLength() + 1f)));
  }
}
