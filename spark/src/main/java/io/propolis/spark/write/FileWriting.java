package io.propolis.spark.write;

import io.propolis.avro.container.WriteCodecs;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroRowWriter;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.TableException;
import io.propolis.core.compress.CompressedOutput;
import io.propolis.core.io.Closing;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.write.RowEncoder;
import io.propolis.json.table.JsonTable;
import io.propolis.spark.table.Format;
import io.propolis.spark.table.SourceOptions;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructType;

/**
 * Opens the files that Spark's commit protocol names. That removes them again if their task fails.
 */
public final class FileWriting extends OutputWriterFactory {
  private static final long serialVersionUID = 1L;

  private final SourceOptions options;
  private final HashMap<String, String> properties;
  private final String compression;
  private final String sparkVersion;

  /** Refuses here, on the driver, what no task could write. */
  public FileWriting(
      SparkSession session, SourceOptions options, StructType columns, Configuration conf) {
    this.options = options;
    this.properties = new HashMap<>(options.properties());
    this.sparkVersion = session.version();
    this.compression =
        Objects.toString(options.get("compression"), "none").toLowerCase(Locale.ROOT);
    if (options.format() == Format.AVRO) {
      properties.putIfAbsent(TableProperties.TIME_ZONE, options.zone().id().getId());
      Schema declared = SchemaFiles.declared(new TableProperties(properties), conf);
      if (declared != null) {
        properties.put(SchemaFiles.LITERAL, declared.toString());
      }
    }
    try {
      open(table(columns), new ByteArrayOutputStream(), conf).close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Table table(StructType columns) {
    return new Table(
        RowAssigner.writtenType(columns, options), new TableProperties(properties), Engine.PLAIN);
  }

  private boolean isCompressed() {
    return !compression.matches("none|uncompressed");
  }

  private CompressionCodec codec(Configuration conf) {
    CompressionCodec codec =
        new CompressionCodecFactory(conf)
            .getCodecByName(compression.equals("zstd") ? "zstandard" : compression);
    if (codec == null) {
      throw new TableException(
          "The option compression must name a Hadoop codec, such as gzip, not "
              + Excerpt.of(compression));
    }
    return codec;
  }

  @Override
  public String getFileExtension(TaskAttemptContext context) {
    if (options.format() == Format.AVRO) {
      return ".avro";
    }
    return ".json"
        + (isCompressed() ? codec(context.getConfiguration()).getDefaultExtension() : "");
  }

  @Override
  public OutputWriter newInstance(String path, StructType columns, TaskAttemptContext context) {
    Configuration conf = context.getConfiguration();
    Table table = table(columns);
    try {
      OutputStream out = new Path(path).getFileSystem(conf).create(new Path(path), false);
      return new RowWriter(
          path,
          Closing.onFailure(out, () -> open(table, out, conf)),
          table.row().type(),
          columns,
          options);
    } catch (IOException e) {
      return ExceptionUtils.rethrow(e);
    }
  }

  private RowFile open(Table table, OutputStream file, Configuration conf) throws IOException {
    return options.format() == Format.JSON ? json(table, file, conf) : avro(table, file, conf);
  }

  private RowFile json(Table table, OutputStream file, Configuration conf) throws IOException {
    RowEncoder encoder = new JsonTable(table).newEncoder();
    OutputStream out =
        new BufferedOutputStream(
            isCompressed() ? CompressedOutput.open(codec(conf), file) : file, 1 << 16);
    return new RowFile() {
      @Override
      public void write(ColumnVector[] columns) throws IOException {
        ByteSink line = encoder.encodeWithin(table.limits(), columns, 0);
        out.write(line.array(), 0, line.length());
        out.write('\n');
      }

      @Override
      public void close() throws IOException {
        out.close();
      }
    };
  }

  private RowFile avro(Table table, OutputStream file, Configuration conf) throws IOException {
    table.properties().refuse("a table with it cannot be written", TableProperties.ERROR_COLUMN);
    Schema declared = SchemaFiles.literal(table.properties());
    AvroRowWriter writer =
        new AvroRowWriter(
            table,
            declared != null
                ? declared
                : AvroRowWriter.schemaOf(
                    table,
                    properties.getOrDefault("avro.schema.name", "topLevelRecord"),
                    properties.get("avro.schema.namespace")),
            WriteCodecs.named(
                isCompressed() ? compression : "null",
                conf.getInt("spark.sql.avro." + compression + ".level", -1)),
            WriterClock.sparkMetadata(sparkVersion, table.timeZoneOr(options.zone())),
            file);
    return new RowFile() {
      @Override
      public void write(ColumnVector[] columns) throws IOException {
        writer.write(columns, 0);
      }

      @Override
      public void close() throws IOException {
        writer.close();
      }
    };
  }
}
