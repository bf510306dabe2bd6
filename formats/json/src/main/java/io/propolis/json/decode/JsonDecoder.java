package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.PlainJson;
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

  final void decode(JsonScanner in, ColumnVector vector, int row) {
    in.peek();
    in.seek(decodeAt(in, in.plain(), in.position(), vector, row));
  }

  /**
   * Takes the value at a position, and gives its end. Subclasses add a short cut for the usual kind
   * of value, which leaves the scanner behind.
   */
  int decodeAt(JsonScanner in, byte[] plain, int at, ColumnVector vector, int row) {
    return handOver(in, plain, at, vector, row);
  }

  /** Takes what a short cut has left. */
  final int handOver(JsonScanner in, byte[] plain, int at, ColumnVector vector, int row) {
    if (PlainJson.isNullAt(plain, at)) {
      Vectors.setNull(vector, row);
      return at + "null".length();
    }
    in.seek(at);
    decodeAnyKind(in, vector, row);
    return in.position();
  }

  /** The general way, from the scanner's position. */
  abstract void decodeAnyKind(JsonScanner in, ColumnVector vector, int row);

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
