package io.propolis.pxf.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.propolis.core.text.ByteSink;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import io.propolis.pxf.wire.PgText;
import java.io.IOException;
import java.util.Base64;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Makes the text of a PostgreSQL array of as many dimensions as a JSON array has, as the stock
 * profile does.
 */
final class JsonArrays implements Converters.Converter {
  private static final JsonFactory JSON = new JsonFactory();

  private final ValueSink sink;
  private final ColumnVector element;
  private final PgText elementText;
  private final Kind kind;
  private final ByteSink text = new ByteSink();

  JsonArrays(ColumnType elementType, ValueSink sink) {
    this.sink = sink;
    this.element = Vectors.createCompact(elementType, 1);
    this.elementText = PgText.ofElement(elementType);
    this.kind = elementType.kind();
  }

  @Override
  public boolean convert(ColumnVector from, int fromRow, ColumnVector to, int toRow) {
    if (from.isNull[fromRow]) {
      Vectors.setNull(to, toRow);
      return true;
    }
    String json = Vectors.stringAt(from, fromRow);
    text.reset();
    try (JsonParser parser = JSON.createParser(json)) {
      if (parser.nextToken() != JsonToken.START_ARRAY || !writeArray(parser, json)) {
        return false;
      }
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
    ((BytesColumnVector) to).setRef(toRow, text.array(), 0, text.length());
    to.isNull[toRow] = false;
    return true;
  }

  private boolean writeArray(JsonParser parser, String json) throws IOException {
    text.write('{');
    for (int count = 0; parser.nextToken() != JsonToken.END_ARRAY; count++) {
      if (count > 0) {
        text.write(',');
      }
      if (parser.currentToken() == JsonToken.START_ARRAY
          ? !writeArray(parser, json)
          : !writeElement(parser, json)) {
        return false;
      }
    }
    text.write('}');
    return true;
  }

  private boolean writeElement(JsonParser parser, String json) throws IOException {
    JsonToken token = parser.currentToken();
    int start = (int) parser.currentTokenLocation().getCharOffset();
    String value =
        token == JsonToken.START_OBJECT
            ? json.substring(start, (int) parser.skipChildren().currentLocation().getCharOffset())
            : parser.getText();
    Vectors.setNull(element, 0);
    byte[] bytes =
        kind == Kind.BINARY && token == JsonToken.VALUE_STRING
            ? Base64.getDecoder().decode(value)
            : null;
    boolean fits =
        token == JsonToken.VALUE_NULL
            || (bytes != null
                ? sink.putBytes(element, 0, bytes, 0, bytes.length)
                : kind != Kind.BINARY && sink.putText(element, 0, value));
    elementText.write(element, 0, text);
    return fits;
  }
}
