package io.propolis.spark.read;

import static java.util.Objects.requireNonNull;

import io.propolis.core.filter.Filter;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.spark.table.SparkTypes;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.runtime.AbstractFunction1;

/**
 * What Spark calls in a task for each split: it gives batches, or rows where the plan takes none.
 */
public final class FileReading
    extends AbstractFunction1<PartitionedFile, scala.collection.Iterator<InternalRow>>
    implements Serializable {
  private static final long serialVersionUID = 1L;

  private final SourceTable table;
  private final StructType required;
  private final StructType partitions;
  private final ArrayList<org.apache.spark.sql.sources.Filter> filters;
  private final boolean inBatches;
  private final Broadcast<SerializableConfiguration> conf;
  private final @Nullable FaultMetrics metrics;
  private transient @Nullable TableFormat format;

  public FileReading(
      SourceTable table,
      StructType required,
      StructType partitions,
      List<org.apache.spark.sql.sources.Filter> filters,
      boolean inBatches,
      Broadcast<SerializableConfiguration> conf,
      @Nullable FaultMetrics metrics) {
    this.table = table;
    this.required = required;
    this.partitions = partitions;
    this.filters = new ArrayList<>(filters);
    this.inBatches = inBatches;
    this.conf = conf;
    this.metrics = metrics;
  }

  @Override
  public scala.collection.Iterator<InternalRow> apply(PartitionedFile split) {
    if (format == null) {
      format = table.format();
    }
    Column row = format.table().row();
    Projection projection = project(Projection.NONE, required, row);
    Batch batch = Batch.of(row, projection);
    ColumnarBatch columns = wrap(row, batch, split.partitionValues());
    ByteSource file = new HadoopFile(split.toPath(), conf.value().value());
    try {
      Scan scan = request(row, projection).open(format, file, split.start(), split.length());
      return new ScanIterator(
              scan, batch, columns, inBatches ? null : UnsafeProjection.create(outputTypes()))
          .asRows();
    } catch (IOException e) {
      return ExceptionUtils.rethrow(e);
    }
  }

  private static Projection project(Projection others, DataType given, Column place) {
    DataType type = SparkTypes.stored(given);
    List<DataType> children = SparkTypes.children(type);
    Projection projection = others.with(place);
    for (int i = 0; i < children.size(); i++) {
      Column child =
          type instanceof StructType
              ? requireNonNull(SparkTypes.field(place, ((StructType) type).fields()[i].name()))
              : place.child(i);
      projection = project(projection, children.get(i), child);
    }
    return projection;
  }

  private ScanRequest request(Column row, Projection projection) {
    ScanRequest request =
        ScanRequest.of(projection)
            .onFailure(
                table.dropsBadRows() ? ScanRequest.OnFailure.DROP : ScanRequest.OnFailure.FAIL);
    Filter filter = PushedFilters.of(filters, row, projection);
    request = filter == null ? request : request.whereItPays(filter);
    return metrics == null ? request : request.heardBy(metrics);
  }

  private ColumnarBatch wrap(Column row, Batch batch, InternalRow partitionValues) {
    List<org.apache.spark.sql.vectorized.ColumnVector> vectors = new ArrayList<>();
    for (StructField field : required.fields()) {
      Column place = requireNonNull(SparkTypes.field(row, field.name()));
      vectors.add(
          new SparkVector(field.dataType(), place, batch.columns()[place.index()], batch::size));
    }
    for (int i = 0; i < partitions.fields().length; i++) {
      ConstantColumnVector constant =
          new ConstantColumnVector(batch.capacity(), partitions.fields()[i].dataType());
      ColumnVectorUtils.populate(constant, partitionValues, i);
      vectors.add(constant);
    }
    return new ColumnarBatch(vectors.toArray(new org.apache.spark.sql.vectorized.ColumnVector[0]));
  }

  private DataType[] outputTypes() {
    return Stream.of(required, partitions)
        .flatMap(struct -> Arrays.stream(struct.fields()))
        .map(StructField::dataType)
        .toArray(DataType[]::new);
  }
}
