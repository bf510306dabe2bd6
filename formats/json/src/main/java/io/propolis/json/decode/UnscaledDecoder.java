package io.propolis.json.decode;

import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.value.ValueSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Reads a decimal as Kafka Connect writes it: a number, or its unscaled digits in base64. */
final class UnscaledDecoder extends ScalarDecoder {
  /** More than any decimal has. Converting the digits of a longer string would take long. */
  private static final int MAX_LENGTH = 1024;

  private final ValueSink sink;
  private final int scale;

  UnscaledDecoder(Column column, Faults faults, ValueSink sink, int scale) {
    super(column, faults, sink);
    this.sink = sink;
    this.scale = scale;
  }

  @Override
  boolean putString(ColumnVector vector, int row, byte[] text, int offset, int length) {
    if (length == 0) {
      return super.putString(vector, row, text, offset, length);
    }
    // Connect always pads. Without this, most quoted numbers would pass for base64.
    byte[] digits =
        length % 4 == 0 && length <= MAX_LENGTH ? ValueSink.fromBase64(text, offset, length) : null;
    return digits != null
        && sink.putDecimal(vector, row, new BigDecimal(new BigInteger(digits), scale));
  }
}
