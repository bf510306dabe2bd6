package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.text.Utf8;
import io.propolis.core.type.Column;
import io.propolis.core.value.JsonSink;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Keeps a value as it is written, for a column of JSON. Only what RFC 8259 allows fits it. */
final class RawJsonDecoder extends JsonDecoder {
  private final JsonSink sink;

  RawJsonDecoder(Column column, Faults faults, JsonSink sink) {
    super(column, faults);
    this.sink = sink;
  }

  @Override
  void decodeAnyKind(JsonScanner in, ColumnVector vector, int row) {
    boolean isNull = in.peek() == 'n';
    int start = in.position();
    long extensions = in.extensions();
    in.skipValue();
    if (isNull) {
      Vectors.setNull(vector, row);
    } else if (in.extensions() != extensions
        || !Utf8.isValid(in.buffer(), start, in.position() - start)
        || !sink.putJson(vector, row, in.buffer(), start, in.position() - start)) {
      invalid(in, start, sink.takeRefusal(), vector, row);
    }
  }
}
