package io.propolis.avro.decode;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumToJson;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.scan.Faults;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Notes the values of one schema that do not fit one column. */
final class InvalidValues {
  private final Schema schema;
  private final Column column;
  private final Faults faults;
  private final @Nullable ValueSink sink;
  private @Nullable DatumToJson printer;

  /** Takes the sink that refuses the values, if they get as far as one. */
  InvalidValues(Schema schema, Column column, Faults faults, @Nullable ValueSink sink) {
    this.sink = sink;
    this.schema = schema;
    this.column = column;
    this.faults = faults;
  }

  /** Takes the value at {@code start}, and nulls its slot. */
  void reject(DatumInput in, int start, ColumnVector vector, int row) {
    String excerpt = excerpt(in, start);
    if (requireNonNull(printer).wasExact()) {
      faults.refused(column, start, excerpt, sink == null ? null : sink.takeRefusal());
    } else {
      faults.invalid(column, start, excerpt, "is not UTF-8, or not what its logical type allows");
    }
    Vectors.discard(vector, row);
  }

  void reject(DatumInput in, int start, String problem, ColumnVector vector, int row) {
    faults.invalid(column, start, excerpt(in, start), problem);
    Vectors.discard(vector, row);
  }

  /** As {@link #reject}, for a value whose fault may be only that the calendar is in doubt. */
  void rejectTime(DatumInput in, int start, boolean doubted, ColumnVector vector, int row) {
    if (doubted) {
      reject(
          in,
          start,
          "is or holds a day before 1582-10-15, and the file names no calendar. Set '"
              + TableProperties.CALENDAR
              + "' to 'iso', or to 'hybrid' if Hive 2 or Spark 2 wrote it",
          vector,
          row);
    } else {
      reject(in, start, vector, row);
    }
  }

  private String excerpt(DatumInput in, int start) {
    if (printer == null) {
      printer = new DatumToJson(schema, JsonFlavor.PLAIN, WriterClock.ISO);
    }
    in.seek(start);
    ByteSink text = printer.print(in);
    return Excerpt.of(text.array(), 0, text.length());
  }
}
