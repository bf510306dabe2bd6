package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.PlainJson;
import io.propolis.core.scan.Faults;
import io.propolis.core.text.Digits;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.value.PowersOfTen;
import io.propolis.core.value.ValueSink;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Converts a number in the same pass that checks its syntax. */
final class NumberDecoder extends ScalarDecoder {
  private final ValueSink sink;

  /** Longer numbers are converted from their text, which is the quicker way for them. */
  private final int maxDigits;

  NumberDecoder(Column column, Faults faults, ValueSink sink) {
    super(column, faults, sink);
    this.sink = sink;
    this.maxDigits =
        column.kind() == Kind.FLOAT ? 7 : column.kind() == Kind.DOUBLE ? 15 : PowersOfTen.MAX;
  }

  @Override
  int decodeAt(JsonScanner in, byte[] plain, int at, ColumnVector vector, int row) {
    boolean negative = plain[at] == '-';
    int first = negative ? at + 1 : at;
    int point = PlainJson.afterDigits(plain, first);
    int end = plain[point] == '.' ? PlainJson.afterDigits(plain, point + 1) : point;
    int scale = Math.max(end - point - 1, 0);
    int whole = point - first;
    if (whole == 0
        || end == point + 1
        || whole + scale > maxDigits
        || (plain[end] | 0x20) == 'e'
        || hasNeedlessZero(plain[first], whole)) {
      return super.decodeAt(in, plain, at, vector, row);
    }
    long digits = Digits.parse(plain, first, point);
    if (scale > 0) {
      digits = digits * PowersOfTen.get(scale) + Digits.parse(plain, point + 1, end);
    }
    // A long has no negative zero.
    return (!negative || digits != 0)
            && sink.putDecimal(vector, row, negative ? -digits : digits, scale)
        ? end
        : handOver(in, plain, at, vector, row);
  }

  /** One branch, as a first zero alone is common and cannot be foreseen. */
  private static boolean hasNeedlessZero(byte first, int digits) {
    return ((first - '1') & (1 - digits)) < 0;
  }
}
