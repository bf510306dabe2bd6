package io.propolis.spark.table;

import io.propolis.core.TableException;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import java.util.Arrays;
import java.util.Map;

/** The options of Spark's own sources that would change a result, and that ours cannot follow. */
final class RefusedOptions {
  private static final String STRICT = "only JSON itself is read";

  private RefusedOptions() {}

  /** Takes options whose names ignore case. */
  static void check(Map<String, String> options, Format format, boolean writing) {
    if (format == Format.AVRO) {
      allow(options, "ignoreExtension", "true", "pathGlobFilter picks files by name");
      allow(options, "positionalFieldMatching", "false", "fields match by name");
      allow(
          options,
          "enableStableIdentifiersForUnionType",
          "false",
          "a union's fields are named as in as_long");
      allow(options, "recursiveFieldMaxDepth", "-1", "a record inside itself is a string of JSON");
      return;
    }
    for (String name :
        Arrays.asList(
            "allowComments",
            "allowUnquotedFieldNames",
            "allowSingleQuotes",
            "allowNumericLeadingZeros",
            "allowBackslashEscapingAnyCharacter",
            "allowUnquotedControlChars")) {
      allow(options, name, "false", STRICT);
    }
    allow(options, "allowNonNumericNumbers", "true", "NaN and Infinity are always numbers");
    allow(options, "multiLine", "true|false", "it is true or false");
    allow(options, "lineSep", writing ? "\n" : "\r?\n|\r", "records end at line ends");
    allow(options, "locale", "en([-_]US)?", "names of months and days are English");
    allow(
        options,
        "prefersDecimal",
        "false",
        "a decimal's scale could round later values. Give a schema");
    allow(options, "dropFieldIfAllNull", "false", "such a field is a string");
    allow(options, "enableDateTimeParsingFallback", "false", "no time is guessed at");
    allow(options, "pretty", "false", "a record is written on one line");
    allow(options, "writeNonAsciiCharacterAsCodePoint", "false", "encoding=US-ASCII does that");
    for (String name : Arrays.asList("maxNumLen", "maxStringLen")) {
      allow(options, name, "", "the limit is " + TableProperties.MAX_RECORD_BYTES);
    }
    allow(
        options, "explodeEmbeddedArray", "", TableProperties.ROWS + " says where the records are");
  }

  private static void allow(Map<String, String> options, String name, String values, String why) {
    String value = options.get(name);
    if (value != null && !value.matches("(?i)" + values)) {
      throw refusal(name, value, why);
    }
  }

  static TableException refusal(String name, String value, String why) {
    return new TableException(
        "Cannot follow the option " + name + "=" + Excerpt.of(value) + ": " + why);
  }
}
