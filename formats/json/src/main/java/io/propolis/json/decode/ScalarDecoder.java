package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.PlainJson;
import io.propolis.core.scan.Faults;
import io.propolis.core.text.Utf8;
import io.propolis.core.type.Column;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Hands a value's text to the column's sink. */
class ScalarDecoder extends JsonDecoder {
  private final ValueSink sink;

  ScalarDecoder(Column column, Faults faults, ValueSink sink) {
    super(column, faults);
    this.sink = sink;
  }

  @Override
  int decodeAt(JsonScanner in, byte[] plain, int at, ColumnVector vector, int row) {
    int quote = PlainJson.endOfLiteralText(plain, at);
    return quote != PlainJson.NOT_PLAIN && putString(vector, row, plain, at + 1, quote - at - 1)
        ? quote + 1
        : handOver(in, plain, at, vector, row);
  }

  @Override
  final void decodeAnyKind(JsonScanner in, ColumnVector vector, int row) {
    byte first = in.peek();
    int start = in.position();
    boolean fits;
    if (first == '"') {
      in.scanString();
      byte[] text = in.text();
      fits = text != null && putString(vector, row, text, in.textStart(), in.textLength());
    } else {
      in.skipValue();
      if (first == 'n') {
        Vectors.setNull(vector, row);
        return;
      }
      int length = in.position() - start;
      fits =
          takesUnquoted(first == '{' || first == '[')
              && Utf8.isValid(in.buffer(), start, length)
              && putUnquoted(vector, row, in.buffer(), start, length);
    }
    if (!fits) {
      invalid(in, start, sink.takeRefusal(), vector, row);
    }
  }

  boolean putString(ColumnVector vector, int row, byte[] text, int offset, int length) {
    return sink.putText(vector, row, text, offset, length);
  }

  boolean putUnquoted(ColumnVector vector, int row, byte[] json, int offset, int length) {
    return sink.putText(vector, row, json, offset, length);
  }

  /** Whether the sink is offered a number, word, array or object as it is written. */
  boolean takesUnquoted(boolean container) {
    return !container;
  }
}
