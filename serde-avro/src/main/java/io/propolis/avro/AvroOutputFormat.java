package io.propolis.avro;

import io.propolis.avro.container.ContainerWriter;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Properties;
import org.apache.avro.file.CodecFactory;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Writes the records that {@link AvroSerDe} has encoded to container files. */
public final class AvroOutputFormat implements HiveOutputFormat<NullWritable, BytesWritable> {
  @Override
  public FileSinkOperator.RecordWriter getHiveRecordWriter(
      JobConf job,
      Path path,
      Class<? extends Writable> valueClass,
      boolean compressed,
      Properties properties,
      Progressable progress)
      throws IOException {
    return new Writer(
        new HiveAvroTable(HiveTable.of(properties, job)),
        path.getFileSystem(job),
        path,
        compressed);
  }

  @Override
  public RecordWriter<NullWritable, BytesWritable> getRecordWriter(
      FileSystem ignored, JobConf job, String name, Progressable progress) throws IOException {
    Path path =
        FileOutputFormat.getOutputPath(job) == null
            ? new Path(name)
            : FileOutputFormat.getTaskOutputPath(job, name);
    return new Writer(
        new HiveAvroTable(HiveTable.ofJob(job)),
        path.getFileSystem(job),
        path,
        FileOutputFormat.getCompressOutput(job));
  }

  /** Hive writes to folders of its own making, so there is nothing to check. */
  @Override
  public void checkOutputSpecs(FileSystem ignored, JobConf job) {}

  private static final class Writer
      implements FileSinkOperator.RecordWriter, RecordWriter<NullWritable, BytesWritable> {
    private final HiveAvroTable avro;
    private final CodecFactory codec;
    private final OutputStream file;
    private @Nullable ContainerWriter container;

    Writer(HiveAvroTable avro, FileSystem fileSystem, Path path, boolean compressed)
        throws IOException {
      this.avro = avro;
      this.codec = compressed ? avro.codec() : CodecFactory.nullCodec();
      this.file = fileSystem.create(path);
    }

    private ContainerWriter container() throws IOException {
      if (container == null) {
        container =
            new ContainerWriter(
                file, avro.writerSchema(), avro.writerClock(), codec, avro.table().limits());
      }
      return container;
    }

    @Override
    public void write(Writable record) throws IOException {
      container().append(((BytesWritable) record).getBytes(), ((BytesWritable) record).getLength());
    }

    @Override
    public void write(NullWritable key, BytesWritable record) throws IOException {
      write(record);
    }

    @Override
    public void close(boolean abort) throws IOException {
      try {
        container().close();
      } catch (TableException e) {
        // To read an empty table on MapReduce, Hive writes a file with no rows, even if it has no
        // schema to write.
        file.close();
      }
    }

    @Override
    public void close(Reporter reporter) throws IOException {
      close(false);
    }
  }
}
