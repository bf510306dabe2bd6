package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.value.ValueSink;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Converts a number in the same pass that checks its syntax. */
final class NumberDecoder extends ScalarDecoder {
  private final ValueSink sink;

  NumberDecoder(Column column, Faults faults, ValueSink sink) {
    super(column, faults, sink);
    this.sink = sink;
  }

  @Override
  void decode(JsonScanner in, ColumnVector vector, int row) {
    if (JsonScanner.startsNumber(in.peek())) {
      int start = in.position();
      if (in.scanNumber() && sink.putDecimal(vector, row, in.unscaled(), in.scale())) {
        return;
      }
      in.seek(start);
    }
    decodeAnyKind(in, vector, row);
  }
}
