package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.Skipper;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** Reads a record's fields in the file's order, skipping runs of those that are not wanted. */
final class RecordDecoder implements DatumDecoder {
  /** One field to fill, after some to skip. */
  static final class Step {
    private final @Nullable Skipper before;
    private final ValueDecoder decoder;
    private final int field;

    Step(@Nullable Skipper before, ValueDecoder decoder, int field) {
      this.before = before;
      this.decoder = decoder;
      this.field = field;
    }
  }

  private final Step[] steps;
  private final Skipper rest;

  RecordDecoder(List<Step> steps, Skipper rest) {
    this.steps = steps.toArray(new Step[0]);
    this.rest = rest;
  }

  @Override
  public void decode(DatumInput in, ColumnVector vector, int row) {
    ColumnVector[] fields = ((StructColumnVector) vector).fields;
    in.enter();
    for (Step step : steps) {
      if (step.before != null) {
        step.before.skip(in);
      }
      step.decoder.decode(in, fields[step.field], row);
    }
    rest.skip(in);
    in.leave();
    vector.isNull[row] = false;
  }
}
