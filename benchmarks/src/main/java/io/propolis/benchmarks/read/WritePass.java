package io.propolis.benchmarks.read;

import static java.util.Objects.requireNonNull;

import io.propolis.benchmarks.data.DataSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.mapred.JobConf;

/** Writes rows that are in memory. Its digest is of what Hive's own reader finds in the file. */
public final class WritePass implements Pass {
  private final HiveFormat format;
  private final Properties properties;
  private final JobConf job;
  private final Path target;
  private final RowPass check;
  private final ObjectInspector inspector;
  private final List<Object> rows = new ArrayList<>();

  public WritePass(HiveFormat format, DataSet data, Path source)
      throws ReflectiveOperationException, IOException, SerDeException {
    HiveFormat stock =
        source.toString().endsWith(".json") ? HiveFormat.HIVE_JSON : HiveFormat.HIVE_AVRO;
    this.format = format;
    this.properties = data.properties();
    this.job = HiveFormat.job(properties, data.columns(true));
    this.target = requireNonNull(source.getParent()).resolveSibling("written-by-" + format);
    this.check = new RowPass(stock, data, target, data.columns(true));
    RowPass reader = new RowPass(stock, data, source, data.columns(true));
    ObjectInspector read = reader.inspector();
    this.inspector =
        ObjectInspectorUtils.getStandardObjectInspector(
            read, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE);
    reader.forEachRow(
        row ->
            rows.add(
                ObjectInspectorUtils.copyToStandardObject(
                    row, read, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE)));
  }

  @Override
  public long run(boolean fullDigest)
      throws ReflectiveOperationException, IOException, SerDeException {
    AbstractSerDe serDe = format.serDe(job, properties);
    FileSinkOperator.RecordWriter writer = format.writer(job, properties, target);
    for (Object row : rows) {
      writer.write(serDe.serialize(row, inspector));
    }
    writer.close(false);
    return fullDigest ? check.run(true) : rows.size();
  }
}
