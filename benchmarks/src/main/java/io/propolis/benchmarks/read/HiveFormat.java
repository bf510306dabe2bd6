package io.propolis.benchmarks.read;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/** A SerDe with its input and output formats, set up as a task of Hive 3.1 or 4.1 would do it. */
public enum HiveFormat {
  HIVE_JSON("org.apache.hadoop.hive.serde2.JsonSerDe"),
  HCATALOG_JSON("org.apache.hive.hcatalog.data.JsonSerDe"),
  OPENX_JSON("org.openx.data.jsonserde.JsonSerDe"),
  PROPOLIS_TEXTFILE("io.propolis.json.JsonSerDe"),
  PROPOLIS_JSON("io.propolis.json.JsonSerDe", "io.propolis.json.Json"),
  HIVE_AVRO(
      "org.apache.hadoop.hive.serde2.avro.AvroSerDe",
      "org.apache.hadoop.hive.ql.io.avro.AvroContainer"),
  PROPOLIS_AVRO("io.propolis.avro.AvroSerDe", "io.propolis.avro.Avro");

  private final String serDe;
  private final String input;
  private final String output;

  HiveFormat(String serDe) {
    this.serDe = serDe;
    this.input = TextInputFormat.class.getName();
    this.output = HiveIgnoreKeyTextOutputFormat.class.getName();
  }

  HiveFormat(String serDe, String formats) {
    this.serDe = serDe;
    this.input = formats + "InputFormat";
    this.output = formats + "OutputFormat";
  }

  static JobConf job(Properties properties, int[] columns) {
    JobConf job = new JobConf();
    properties.stringPropertyNames().forEach(name -> job.set(name, properties.getProperty(name)));
    ColumnProjectionUtils.appendReadColumns(job, Arrays.stream(columns).boxed().collect(toList()));
    return job;
  }

  AbstractSerDe serDe(JobConf job, Properties properties)
      throws ReflectiveOperationException, SerDeException {
    AbstractSerDe instance = (AbstractSerDe) create(serDe, job);
    instance.initialize(job, properties, null);
    return instance;
  }

  @SuppressWarnings("unchecked")
  RecordReader<Object, Writable> reader(JobConf job, Path file)
      throws ReflectiveOperationException, IOException {
    FileSplit whole =
        new FileSplit(
            new org.apache.hadoop.fs.Path(file.toUri()), 0, Files.size(file), new String[0]);
    return ((InputFormat<Object, Writable>) create(input, job))
        .getRecordReader(whole, job, Reporter.NULL);
  }

  FileSinkOperator.RecordWriter writer(JobConf job, Properties properties, Path file)
      throws ReflectiveOperationException, IOException {
    return ((HiveOutputFormat<?, ?>) create(output, job))
        .getHiveRecordWriter(
            job,
            new org.apache.hadoop.fs.Path(file.toUri()),
            Text.class,
            false,
            properties,
            Reporter.NULL);
  }

  private static Object create(String className, JobConf job) throws ClassNotFoundException {
    return org.apache.hadoop.util.ReflectionUtils.newInstance(Class.forName(className), job);
  }
}
