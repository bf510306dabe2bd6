package io.propolis.benchmarks.read;

import io.propolis.avro.table.AvroTable;
import io.propolis.benchmarks.data.DataSet;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Reads a file into the vectors that a vectorized task would give our reader. */
public final class BatchPass implements Pass {
  private final TableFormat format;
  private final Path file;
  private final int[] columns;
  private final ColumnVector[] vectors;
  private final Configuration conf = new Configuration();
  private Projection projection = Projection.NONE;

  public BatchPass(DataSet data, Path file, int[] columns) {
    Table table = new Table(data.type(), new TableProperties(Collections.emptyMap()), Engine.PLAIN);
    this.format =
        file.toString().endsWith(".json") ? new JsonTable(table) : AvroTable.ofColumns(table);
    this.file = file;
    this.columns = columns;
    this.vectors = new ColumnVector[table.row().children().size()];
    for (int index : columns) {
      ColumnType type = table.row().child(index).type();
      vectors[index] =
          type.kind() == Kind.DECIMAL
              ? new Decimal64ColumnVector(type.size(), type.scale())
              : Vectors.create(type, VectorizedRowBatch.DEFAULT_SIZE);
      projection = projection.withAll(table.row().child(index));
    }
  }

  @Override
  public long run(boolean fullDigest) throws IOException {
    Digest digest = new Digest(fullDigest);
    long sum = 0;
    ByteSource source = new HadoopFile(new org.apache.hadoop.fs.Path(file.toUri()), conf);
    Batch batch = new Batch(vectors, VectorizedRowBatch.DEFAULT_SIZE);
    try (Scan scan = ScanRequest.of(projection).open(format, source, 0, Files.size(file))) {
      for (int rows = fill(scan, batch); rows > 0; rows = fill(scan, batch)) {
        for (int index : columns) {
          sum += Digest.field(index, column(vectors[index], rows, digest));
        }
      }
    }
    return sum;
  }

  private int fill(Scan scan, Batch batch) throws IOException {
    for (int index : columns) {
      vectors[index].reset();
    }
    scan.next(batch);
    return batch.size();
  }

  /** As a vectorized operator does, it looks at the vector's type once and not for each row. */
  private static long column(ColumnVector vector, int rows, Digest digest) {
    long sum = 0;
    if (vector.noNulls && vector instanceof LongColumnVector) {
      long[] values = ((LongColumnVector) vector).vector;
      for (int row = 0; row < rows; row++) {
        sum += values[row];
      }
      return Digest.ofAll(sum, rows);
    } else if (vector.noNulls && vector instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) vector;
      for (int row = 0; row < rows; row++) {
        sum += digest.of(text.vector[row], text.start[row], text.length[row]);
      }
    } else {
      for (int row = 0; row < rows; row++) {
        sum += value(vector, row, digest);
      }
    }
    return sum;
  }

  private static long value(ColumnVector vector, int row, Digest digest) {
    if (vector.isNull[row]) {
      return 0;
    }
    if (vector instanceof LongColumnVector) {
      return Digest.of(((LongColumnVector) vector).vector[row]);
    }
    if (vector instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) vector;
      return digest.of(text.vector[row], text.start[row], text.length[row]);
    }
    if (vector instanceof DoubleColumnVector) {
      return Digest.of(((DoubleColumnVector) vector).vector[row]);
    }
    return vector instanceof TimestampColumnVector
        ? Digest.of(((TimestampColumnVector) vector).time[row])
        : nested(vector, row, digest);
  }

  private static long nested(ColumnVector vector, int row, Digest digest) {
    long sum = 0;
    if (vector instanceof StructColumnVector) {
      ColumnVector[] fields = ((StructColumnVector) vector).fields;
      for (int i = 0; i < fields.length; i++) {
        sum += Digest.field(i, value(fields[i], row, digest));
      }
      return sum;
    }
    MultiValuedColumnVector parent = (MultiValuedColumnVector) vector;
    for (int slot = (int) parent.offsets[row];
        slot < parent.offsets[row] + parent.lengths[row];
        slot++) {
      sum =
          parent instanceof ListColumnVector
              ? Digest.next(sum, value(((ListColumnVector) parent).child, slot, digest))
              : sum
                  + Digest.entry(
                      value(((MapColumnVector) parent).keys, slot, digest),
                      value(((MapColumnVector) parent).values, slot, digest));
    }
    return sum;
  }
}
