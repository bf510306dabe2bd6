package io.propolis.avro.encode;

import io.propolis.avro.datum.DatumOutput;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.table.Table;
import io.propolis.core.text.ByteSink;
import io.propolis.core.write.RowEncoder;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Writes each row as one Avro datum. A value that the schema cannot hold as it is fails. */
public final class AvroRowEncoder implements RowEncoder {
  private final DatumEncoder encoder;
  private final DatumOutput out = new DatumOutput();
  private final StructColumnVector record = new StructColumnVector(VectorizedRowBatch.DEFAULT_SIZE);

  public AvroRowEncoder(Table table, Schema schema, WriterClock clock) {
    encoder = new EncoderPlanner(table, clock).plan(table.row(), schema);
  }

  @Override
  public ByteSink encode(ColumnVector[] columns, int row) {
    out.bytes().reset();
    record.fields = columns;
    encoder.encode(record, row, out);
    return out.bytes();
  }
}
