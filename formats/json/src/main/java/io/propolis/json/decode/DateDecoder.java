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
  int decodeAt(JsonScanner in, byte[] plain, int at, ColumnVector vector, int row) {
    return plain[at] == '"'
            && plain[at + QUOTED_LENGTH - 1] == '"'
            && sink.putDate(vector, row, IsoTimeParser.plainDate(plain, at + 1))
        ? at + QUOTED_LENGTH
        : handOver(in, plain, at, vector, row);
  }
}
