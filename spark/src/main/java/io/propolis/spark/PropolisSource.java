package io.propolis.spark;

import io.propolis.avro.schema.Calendar;
import io.propolis.core.compress.Compression;
import io.propolis.spark.drift.Scala;
import io.propolis.spark.read.FaultMetrics;
import io.propolis.spark.read.FileReading;
import io.propolis.spark.read.Inference;
import io.propolis.spark.read.SourceTable;
import io.propolis.spark.table.Format;
import io.propolis.spark.table.SourceOptions;
import io.propolis.spark.table.SparkTypes;
import io.propolis.spark.write.FileWriting;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * A file format of Spark's, which so gives us its listing, partitions, splits, streams and commit
 * protocol. A method that takes a Seq is here twice, as that is another class in each Scala.
 */
abstract class PropolisSource implements FileFormat, DataSourceRegister {
  private final Format format;

  // Only a copy that no plan has yet is changed.

  /** The table's columns, where a plan has pruned them. */
  private @Nullable StructType allColumns;

  private @Nullable Calendar hiveCalendar;
  private @Nullable FaultMetrics metrics;

  PropolisSource(Format format) {
    this.format = format;
  }

  private PropolisSource copy() {
    PropolisSource copy = format == Format.JSON ? new JsonSource() : new AvroSource();
    copy.allColumns = allColumns;
    copy.hiveCalendar = hiveCalendar;
    return copy;
  }

  final PropolisSource prunedFrom(StructType columns) {
    PropolisSource copy = copy();
    copy.allColumns = allColumns != null ? allColumns : columns;
    return copy;
  }

  final PropolisSource forHiveTable(Calendar calendar) {
    PropolisSource copy = copy();
    copy.hiveCalendar = calendar;
    return copy;
  }

  final PropolisSource countingIn(FaultMetrics counts) {
    PropolisSource copy = copy();
    copy.metrics = counts;
    return copy;
  }

  @Override
  public final String shortName() {
    return format.shortName();
  }

  /** Spark asks this of every relation that it resolves, and tells a format nothing sooner. */
  @Override
  public final boolean supportDataType(DataType type) {
    Option<SparkSession> session = SparkSession.getActiveSession();
    if (session.isDefined()) {
      Planning.install(session.get());
    }
    return SparkTypes.supports(type, format);
  }

  @Override
  public final Option<StructType> inferSchema(
      SparkSession session,
      scala.collection.immutable.Map<String, String> options,
      scala.collection.Seq<FileStatus> files) {
    StructType found =
        new Inference(
                session,
                new SourceOptions(session, format, Scala.fromMap(options), false),
                session.sessionState().newHadoopConfWithOptions(options))
            .of(Scala.list(files, FileStatus.class));
    return Option.apply(found.fields().length == 0 ? null : found);
  }

  public final Option<StructType> inferSchema(
      SparkSession session,
      scala.collection.immutable.Map<String, String> options,
      Seq<FileStatus> files) {
    return inferSchema(session, options, (scala.collection.Seq<FileStatus>) files);
  }

  @Override
  public final OutputWriterFactory prepareWrite(
      SparkSession session,
      Job job,
      scala.collection.immutable.Map<String, String> options,
      StructType columns) {
    return new FileWriting(
        session,
        new SourceOptions(session, format, Scala.fromMap(options), true),
        columns,
        job.getConfiguration());
  }

  @Override
  public final boolean supportBatch(SparkSession session, StructType columns) {
    return true;
  }

  /** The readers take any split of any file. This only spares tasks that would have no row. */
  @Override
  public final boolean isSplitable(
      SparkSession session, scala.collection.immutable.Map<String, String> options, Path file) {
    return Compression.byName(file.getName()) == null;
  }

  final SourceTable table(
      SparkSession session,
      StructType columns,
      scala.collection.immutable.Map<String, String> options,
      Configuration conf) {
    return new SourceTable(
        new SourceOptions(session, format, Scala.fromMap(options), false),
        allColumns != null ? allColumns : columns,
        conf,
        hiveCalendar);
  }

  @Override
  public final Function1<PartitionedFile, scala.collection.Iterator<InternalRow>>
      buildReaderWithPartitionValues(
          SparkSession session,
          StructType columns,
          StructType partitions,
          StructType required,
          scala.collection.Seq<org.apache.spark.sql.sources.Filter> filters,
          scala.collection.immutable.Map<String, String> options,
          Configuration conf) {
    return new FileReading(
        table(session, columns, options, conf),
        required,
        partitions,
        Scala.list(filters, org.apache.spark.sql.sources.Filter.class),
        Boolean.parseBoolean(Scala.fromMap(options).get(FileFormat.OPTION_RETURNING_BATCH())),
        JavaSparkContext.fromSparkContext(session.sparkContext())
            .broadcast(new SerializableConfiguration(conf)),
        metrics);
  }

  public final Function1<PartitionedFile, scala.collection.Iterator<InternalRow>>
      buildReaderWithPartitionValues(
          SparkSession session,
          StructType columns,
          StructType partitions,
          StructType required,
          Seq<org.apache.spark.sql.sources.Filter> filters,
          scala.collection.immutable.Map<String, String> options,
          Configuration conf) {
    return buildReaderWithPartitionValues(
        session,
        columns,
        partitions,
        required,
        (scala.collection.Seq<org.apache.spark.sql.sources.Filter>) filters,
        options,
        conf);
  }

  /** Spark finds cached and repeated scans by this. */
  @Override
  public final boolean equals(@Nullable Object other) {
    if (!(other instanceof PropolisSource)) {
      return false;
    }
    PropolisSource that = (PropolisSource) other;
    return format == that.format
        && hiveCalendar == that.hiveCalendar
        && Objects.equals(allColumns, that.allColumns);
  }

  @Override
  public final int hashCode() {
    return shortName().hashCode();
  }

  @Override
  public final String toString() {
    return shortName();
  }
}
