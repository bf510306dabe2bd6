package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.time.IsoTimeParser;
import io.propolis.core.type.Column;
import io.propolis.core.value.DateSink;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Reads {@code "yyyy-MM-dd"} without first looking for the string's end. */
final class DateDecoder extends ScalarDecoder {
  private static final int QUOTED_LENGTH = 12;

  private final DateSink sink;

  DateDecoder(Column column, Faults faults, DateSink sink) {
    super(column, faults, sink);
    this.sink = sink;
  }

  @Override
  void decode(JsonScanner in, ColumnVector vector, int row) {
    if (in.peek() == '"'
        && in.buffer()[in.position() + QUOTED_LENGTH - 1] == '"'
        && sink.putDate(vector, row, IsoTimeParser.plainDate(in.buffer(), in.position() + 1))) {
      in.seek(in.position() + QUOTED_LENGTH);
    } else {
      decodeAnyKind(in, vector, row);
    }
  }
}
