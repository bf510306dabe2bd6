package io.propolis.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.SerializedString;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.table.Limits;
import io.propolis.core.text.TextLimit;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Keeps text that is JSON as it is, and makes a JSON string of any other. */
public final class JsonSink extends ValueSink {
  private final @Nullable TextLimit limit;
  private final JsonScanner scanner = new JsonScanner(Limits.DEFAULT.withDepth(1000));

  JsonSink(@Nullable TextLimit limit) {
    this.limit = limit;
  }

  @Override
  public boolean putText(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    if (isJson(bytes, offset, length)) {
      return putJson(vector, row, bytes, offset, length);
    }
    String text = new String(bytes, offset, length, UTF_8);
    byte[] quoted =
        ('"' + new String(new SerializedString(text).asQuotedChars()) + '"').getBytes(UTF_8);
    return putJson(vector, row, quoted, 0, quoted.length);
  }

  /** Takes UTF-8 that is known to be one value of RFC 8259. */
  public boolean putJson(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    return isWithin(limit, bytes, offset, length) && setBytes(vector, row, bytes, offset, length);
  }

  private boolean isJson(byte[] bytes, int offset, int length) {
    scanner.load(bytes, offset, length);
    long extensions = scanner.extensions();
    return scanner.holdsOneValue() && scanner.extensions() == extensions;
  }
}
