package io.propolis.benchmarks.read;

import io.propolis.benchmarks.data.DataSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;

/** Reads a file through an input format and a SerDe, a row at a time. */
public final class RowPass implements Pass {
  private final HiveFormat format;
  private final Path file;
  private final int[] columns;
  private final JobConf job;
  private final AbstractSerDe serDe;

  public RowPass(HiveFormat format, DataSet data, Path file, int[] columns)
      throws ReflectiveOperationException, SerDeException {
    this.format = format;
    this.file = file;
    this.columns = columns;
    this.job = HiveFormat.job(data.properties(), columns);
    this.serDe = format.serDe(job, data.properties());
  }

  @Override
  public long run(boolean fullDigest)
      throws ReflectiveOperationException, IOException, SerDeException {
    InspectedValues.Visitor visitor =
        InspectedValues.ofFields(inspector(), columns, new Digest(fullDigest));
    long[] sum = {0};
    forEachRow(row -> sum[0] += visitor.visit(row));
    return sum[0];
  }

  StructObjectInspector inspector() throws SerDeException {
    return (StructObjectInspector) serDe.getObjectInspector();
  }

  void forEachRow(Consumer<Object> action)
      throws ReflectiveOperationException, IOException, SerDeException {
    try (RecordReader<Object, Writable> reader = format.reader(job, file)) {
      Object key = reader.createKey();
      Writable value = reader.createValue();
      while (reader.next(key, value)) {
        action.accept(serDe.deserialize(value));
      }
    }
  }
}
