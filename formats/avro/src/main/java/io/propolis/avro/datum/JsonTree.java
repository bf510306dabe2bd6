package io.propolis.avro.datum;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.SyntaxError;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Utf8;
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

  private final JsonScanner in;
  private final Limits limits;

  public JsonTree(Limits limits) {
    this.limits = limits;
    // Twice the depth, as the specification's encoding wraps each branch of a union.
    this.in = new JsonScanner(limits.withDepth(2 * limits.depth() + 1));
  }

  /**
   * Gives a Map, List, String, Boolean, number or null. Throws {@link DatumException} for what is
   * not JSON.
   */
  public @Nullable Object parse(String json) {
    if (json.length() > limits.recordBytes()) {
      throw new DatumException(limits.tooLarge("the JSON text"));
    }
    byte[] bytes = Utf8.encode(json);
    in.load(bytes, 0, bytes.length);
    in.releaseTexts();
    if (in.atEnd()) {
      throw new DatumException("the text is empty, and so not JSON");
    }
    try {
      Object value = read();
      if (!in.atEnd()) {
        throw new DatumException("the text holds more than one JSON value");
      }
      return value;
    } catch (SyntaxError e) {
      throw new DatumException(
          e.isPastLimit()
              ? limits.tooDeep()
              : "the text is not JSON: at byte " + e.position() + ", " + e.problem());
    }
  }

  private @Nullable Object read() {
    byte first = in.peek();
    if (first == '{') {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (boolean more = in.open('}'); more; more = in.more('}')) {
        String key = requireNonNull(in.readKey());
        in.expect(':');
        members.put(key, read());
      }
      return members;
    }
    if (first == '[') {
      List<@Nullable Object> elements = new ArrayList<>();
      for (boolean more = in.open(']'); more; more = in.more(']')) {
        elements.add(read());
      }
      return elements;
    }
    if (first == '"') {
      return in.readKey();
    }
    int start = in.position();
    in.skipValue();
    String word = new String(in.buffer(), start, in.position() - start, US_ASCII);
    boolean truth = word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false");
    return first == 'n' ? null : truth ? Boolean.valueOf(word) : new Numeral(word);
  }
}
