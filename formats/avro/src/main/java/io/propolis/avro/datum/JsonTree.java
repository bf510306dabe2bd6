package io.propolis.avro.datum;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.propolis.avro.schema.Logical;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses JSON into a tree in which numbers keep their text, as each Avro type rounds in its own
 * way.
 */
public final class JsonTree {
  /** A number as it was written. */
  static final class Numeral {
    final String text;

    Numeral(String text) {
      this.text = text;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private final JsonFactory factory;
  private final Limits limits;

  public JsonTree(Limits limits) {
    this.limits = limits;
    // Twice the depth, as the specification's encoding wraps each branch of a union.
    this.factory =
        new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(2 * limits.depth() + 2)
                    .maxStringLength(limits.recordBytes())
                    .maxNumberLength(2 * Logical.MAX_DECIMAL_DIGITS)
                    .build())
            .build();
  }

  /**
   * Gives a Map, List, String, Boolean, number or null. Throws {@link DatumException} for what is
   * not JSON.
   */
  public @Nullable Object parse(String json) {
    if (json.length() > limits.recordBytes()) {
      throw new DatumException(limits.tooLarge("the JSON text"));
    }
    try (JsonParser parser = factory.createParser(json)) {
      if (parser.nextToken() == null) {
        throw new DatumException("the text is empty, and so not JSON");
      }
      Object value = read(parser, 0);
      if (parser.nextToken() != null) {
        throw new DatumException("the text holds more than one JSON value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new DatumException(
          "the text is not JSON: " + Excerpt.printable(e.getOriginalMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable Object read(JsonParser parser, int depth) throws IOException {
    if (depth > 2 * limits.depth()) {
      throw new DatumException(limits.tooDeep());
    }
    switch (parser.currentToken()) {
      case START_OBJECT:
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
          parser.nextToken();
          members.put(Utf8.withoutHalves(key), read(parser, depth + 1));
        }
        return members;
      case START_ARRAY:
        List<@Nullable Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(read(parser, depth + 1));
        }
        return elements;
      case VALUE_STRING:
        return Utf8.withoutHalves(parser.getText());
      case VALUE_NULL:
        return null;
      case VALUE_TRUE:
      case VALUE_FALSE:
        return parser.getBooleanValue();
      default:
        return new Numeral(parser.getText());
    }
  }
}
