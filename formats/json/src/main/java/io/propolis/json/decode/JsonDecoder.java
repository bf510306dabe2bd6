package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.text.Utf8;
import io.propolis.core.type.Column;
import io.propolis.core.value.Refusal;
import io.propolis.core.vector.Vectors;
import io.propolis.json.option.JsonOptions;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Takes the next JSON value, of whatever kind, and writes or nulls one slot of one column. */
abstract class JsonDecoder {
  static final String NOT_TEXT =
      "is not UTF-8 (" + JsonOptions.ENCODING + " can name the file's charset)";

  final Column column;
  final Faults faults;

  JsonDecoder(Column column, Faults faults) {
    this.column = column;
    this.faults = faults;
  }

  abstract void decode(JsonScanner in, ColumnVector vector, int row);

  /** Nulls the slot and notes why, for the value from {@code start} to the scanner's position. */
  final void invalid(JsonScanner in, int start, ColumnVector vector, int row) {
    invalid(in, start, null, vector, row);
  }

  final void invalid(
      JsonScanner in, int start, @Nullable Refusal refusal, ColumnVector vector, int row) {
    if (Utf8.isValid(in.buffer(), start, in.position() - start)) {
      faults.refused(column, in.placeOf(start), in.excerptFrom(start), refusal);
    } else {
      faults.invalid(column, in.placeOf(start), in.excerptFrom(start), NOT_TEXT);
    }
    Vectors.discard(vector, row);
  }
}
