package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.schema.Schemas;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** Reads a record's fields in the file's order, skipping runs of those that are not wanted. */
final class RecordDecoder implements DatumDecoder {
  /** One field to fill, after some to skip. */
  private static final class Step {
    final @Nullable Skipper before;

    /** Whether the step before has read the same field of the file. */
    final boolean again;

    final ValueDecoder decoder;
    final int field;

    Step(@Nullable Skipper before, boolean again, FieldDecoder field) {
      this.again = again;
      this.before = before;
      this.decoder = field.decoder;
      this.field = field.target.index();
    }
  }

  private final Step[] steps;
  private final Skipper rest;

  /** Takes the fields in the file's order. */
  RecordDecoder(Schema file, List<FieldDecoder> fields, Skipper.Planner skippers) {
    List<Schema> schemas = Schemas.children(file);
    steps = new Step[fields.size()];
    int next = 0;
    for (int i = 0; i < steps.length; i++) {
      Schema.Field source = fields.get(i).source;
      Skipper before = null;
      boolean again = source != null && source.pos() < next;
      if (source != null) {
        before = next >= source.pos() ? null : skippers.of(schemas.subList(next, source.pos()));
        next = source.pos() + 1;
      }
      steps[i] = new Step(before, again, fields.get(i));
    }
    rest = skippers.of(schemas.subList(next, schemas.size()));
  }

  @Override
  public void decode(DatumInput in, ColumnVector vector, int row) {
    ColumnVector[] fields = ((StructColumnVector) vector).fields;
    in.enter();
    int start = 0;
    for (Step step : steps) {
      if (step.before != null) {
        step.before.skip(in);
      } else if (step.again) {
        in.seek(start);
      }
      start = in.position();
      step.decoder.decode(in, fields[step.field], row);
    }
    rest.skip(in);
    in.leave();
    vector.isNull[row] = false;
  }
}
