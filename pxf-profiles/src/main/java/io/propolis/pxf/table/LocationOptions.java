package io.propolis.pxf.table;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.table.Spelling;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of a LOCATION: table properties in their short spelling, and those of the profiles.
 */
public final class LocationOptions {
  private static final List<String> PROFILE_OPTIONS =
      Arrays.asList(
          "schema",
          "ignore.missing.path",
          "collection.delim",
          "mapkey.delim",
          "recordkey.delim",
          "compression.codec",
          "codec.level",
          "root",
          "identifier",
          "header",
          "maxlength",
          "split.by.file",
          "ppd",
          "vectorize",
          "pushdown",
          "partitions",
          "bind",
          "last.column",
          "short.floats",
          "route");
  private static final int MAX_TYPO = 2;
  private static final String OWN_PREFIX = "propolis.";

  private final Map<String, String> options = new HashMap<>();
  private final Map<String, String> properties = new HashMap<>();

  /** Names ignore case, and take an underscore or a dot between their words. */
  public LocationOptions(Map<String, String> given) {
    given.forEach((name, value) -> add(name.toLowerCase(Locale.ROOT), value));

    // The database sends the options of FORMAT among those of LOCATION.
    if (!get("HEADER", "false").matches("(?i)false|off|0")) {
      throw new TableException(
          "HEADER would make the database drop each segment's first row, as no header is sent."
              + " Remove it from the table's FORMAT");
    }
  }

  private void add(String name, String value) {
    String dotted = name.replace('_', '.');
    Matcher perColumn =
        Pattern.compile("(?:propolis[._])?(path|mapping|time[._]formats|base64[._]scale)[._](.+)")
            .matcher(name);
    if (perColumn.matches()) {
      properties.put(
          (perColumn.group(1).equals("mapping") ? "" : OWN_PREFIX)
              + perColumn.group(1).replace('_', '.')
              + "."
              + perColumn.group(2),
          value);
    } else if (PROFILE_OPTIONS.contains(dotted)) {
      options.put(dotted, value);
    } else if (TableProperties.OWN_NAMES.contains(OWN_PREFIX + dotted)) {
      properties.put(OWN_PREFIX + dotted, value);
    } else if (TableProperties.isRelevant(dotted)) {
      properties.put(name.startsWith("ion.") ? name : dotted, value);
    } else {
      refuseTypo(dotted);
    }
  }

  /** Other unknown options pass, because the database adds some of its own. */
  private static void refuseTypo(String name) {
    List<String> known =
        Stream.of(PROFILE_OPTIONS, TableProperties.PEER_NAMES, TableProperties.OWN_NAMES)
            .flatMap(List::stream)
            .map(option -> option.replace(OWN_PREFIX, ""))
            .collect(toList());
    String nearest = Spelling.nearest(name, known);
    if (Spelling.editDistance(name, nearest) <= Math.min(MAX_TYPO, nearest.length() / 3)) {
      throw new TableException(
          "Unknown option " + Excerpt.of(spell(name)) + ". Did you mean " + spell(nearest) + "?");
    }
  }

  private static String spell(String name) {
    return name.replace('.', '_').toUpperCase(Locale.ROOT);
  }

  /** Takes the name as the manual spells it. */
  public @Nullable String get(String name) {
    return options.get(name.toLowerCase(Locale.ROOT).replace('_', '.'));
  }

  public String get(String name, String byDefault) {
    String value = get(name);
    return value == null ? byDefault : value;
  }

  /** Gives the choice in lower case, or the empty string if the option is not set. */
  public String choice(String name, String... choices) {
    String value = get(name, "").toLowerCase(Locale.ROOT);
    if (get(name) != null && !Arrays.asList(choices).contains(value)) {
      throw new TableException(
          name + " must be one of " + String.join(", ", choices) + ", not " + Excerpt.of(value));
    }
    return value;
  }

  public boolean isOn(String name) {
    return choice(name, "true", "false").equals("true");
  }

  /** The table properties among the options, over the given defaults. */
  public TableProperties propertiesOver(Map<String, String> defaults) {
    Map<String, String> merged = new HashMap<>(new TableProperties(defaults).asMap());
    merged.putAll(properties);
    return new TableProperties(merged);
  }
}
