package io.propolis.json.decode;

import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.value.ValueSink;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Reads binary from base64. It never guesses that a string may be raw bytes. */
final class Base64Decoder extends ScalarDecoder {
  private final ValueSink sink;

  Base64Decoder(Column column, Faults faults, ValueSink sink) {
    super(column, faults, sink);
    this.sink = sink;
  }

  @Override
  boolean putString(ColumnVector vector, int row, byte[] text, int offset, int length) {
    return sink.putBase64(vector, row, text, offset, length);
  }

  @Override
  boolean takesUnquoted(boolean container) {
    return false;
  }
}
