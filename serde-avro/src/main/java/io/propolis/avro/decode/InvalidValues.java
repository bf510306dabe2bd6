package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumToJson;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.batch.Faults;
import io.propolis.core.batch.Vectors;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Notes the values of one schema that do not fit one column. */
final class InvalidValues {
  private final Schema schema;
  private final Column column;
  private final Faults faults;
  private @Nullable DatumToJson printer;

  InvalidValues(Schema schema, Column column, Faults faults) {
    this.schema = schema;
    this.column = column;
    this.faults = faults;
  }

  /** Takes the value at {@code start}, and nulls its slot. */
  void reject(DatumInput in, int start, ColumnVector vector, int row) {
    if (printer == null) {
      printer = new DatumToJson(schema, JsonFlavor.PLAIN, WriterClock.ISO);
    }
    in.seek(start);
    ByteSink text = printer.print(in);
    String excerpt = Excerpt.of(text.array(), 0, text.length());
    if (printer.wasExact()) {
      faults.invalid(column, start, excerpt);
    } else {
      faults.invalid(column, start, excerpt, "is not UTF-8, or not what its logical type allows");
    }
    Vectors.discard(vector, row);
  }
}
