package io.propolis.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Keeps text that is JSON as it is, and makes a JSON string of any other. */
final class JsonSink extends ValueSink {
  private static final JsonFactory STRICT = new JsonFactory();

  @Override
  public boolean putText(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    String text = new String(bytes, offset, length, UTF_8);
    return isJson(text)
        ? setBytes(vector, row, bytes, offset, length)
        : setText(vector, row, '"' + new String(new SerializedString(text).asQuotedChars()) + '"');
  }

  private static boolean isJson(String text) {
    try (JsonParser parser = STRICT.createParser(text)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }
}
