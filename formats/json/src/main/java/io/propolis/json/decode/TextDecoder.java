package io.propolis.json.decode;

import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.value.TextSink;
import io.propolis.json.option.Respeller;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Refers to a string where it lies, and takes any other value as it is written. */
final class TextDecoder extends ScalarDecoder {
  private final TextSink sink;
  private final boolean takesContainers;
  private final @Nullable Respeller respeller;

  TextDecoder(
      Column column,
      Faults faults,
      TextSink sink,
      boolean takesContainers,
      @Nullable Respeller respeller) {
    super(column, faults, sink);
    this.sink = sink;
    this.respeller = respeller;
    this.takesContainers = takesContainers;
  }

  @Override
  boolean takesUnquoted(boolean container) {
    return takesContainers || !container;
  }

  @Override
  boolean putUnquoted(ColumnVector vector, int row, byte[] json, int offset, int length) {
    byte[] other = respeller == null ? null : respeller.respell(json, offset, length);
    return other == null
        ? sink.putText(vector, row, json, offset, length)
        : sink.putText(vector, row, other, 0, other.length);
  }
}
