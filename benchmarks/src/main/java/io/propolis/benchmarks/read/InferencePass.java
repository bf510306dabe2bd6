package io.propolis.benchmarks.read;

import io.propolis.benchmarks.data.DataSet;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.io.ListedFile;
import io.propolis.json.infer.JsonInference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import org.apache.hadoop.conf.Configuration;

/** Finds the columns of a JSON file. It checks them itself, and takes its digest from the scan. */
public final class InferencePass implements Pass {
  private final DataSet data;
  private final Path file;
  private final Pass scan;
  private final Configuration conf = new Configuration();

  public InferencePass(DataSet data, Path file, int[] columns) {
    this.data = data;
    this.file = file;
    this.scan = new BatchPass(data, file, columns);
  }

  @Override
  public long run(boolean fullDigest) throws Exception {
    ListedFile listed =
        new ListedFile(
            new HadoopFile(new org.apache.hadoop.fs.Path(file.toUri()), conf), Files.size(file));
    InferredTable found =
        JsonInference.of(
            listed,
            JsonInference.over(Collections.singletonList(listed), Long.MAX_VALUE),
            Collections.emptyMap(),
            Collections.emptyList());
    if (found.records() != data.rows()
        || !new HashSet<>(found.row().names()).equals(new HashSet<>(data.type().names()))) {
      throw new IllegalStateException("Inference has missed records or columns of " + file);
    }
    return fullDigest ? scan.run(true) : found.records();
  }
}
