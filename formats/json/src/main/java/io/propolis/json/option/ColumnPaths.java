package io.propolis.json.option;

import static java.util.stream.Collectors.joining;

import io.propolis.core.TableException;
import io.propolis.core.path.PathStep;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the properties that lift a nested value into a column: our own, and the Ion SerDe's. */
final class ColumnPaths {
  private static final String ION_SUFFIX = ".path_extractor";
  private static final Pattern ION_STEP =
      Pattern.compile(
          "\\s*(?:(?<index>[0-9]{1,9})|(?<bare>[\\p{L}_$][\\p{L}\\p{N}_$]*)|'(?<single>[^'\\\\]*)'|\"(?<double>[^\"\\\\]*)\")(?=\\s|$)");

  private ColumnPaths() {}

  static Map<Column, List<PathStep>> of(TableProperties properties, Column row) {
    Map<Column, List<PathStep>> paths = new LinkedHashMap<>();
    if (row.children().isEmpty()) {
      return paths;
    }
    properties
        .withPrefix("ion.")
        .forEach(
            (rest, text) -> {
              if (rest.endsWith(ION_SUFFIX)) {
                String name = "ion." + rest;
                Column column =
                    properties.column(
                        name, rest.substring(0, rest.length() - ION_SUFFIX.length()), row);
                paths.put(column, parseIon(properties, name, text.trim()));
              }
            });
    properties
        .withPrefix(TableProperties.PATH_PREFIX)
        .forEach(
            (columnName, text) -> {
              String name = TableProperties.PATH_PREFIX + columnName;
              List<PathStep> steps = parse(properties, name, text);
              if (steps.stream().anyMatch(PathStep::isWildcard)) {
                throw properties.wrong(
                    name, "a column takes one value, so its path cannot have a wildcard");
              }
              paths.put(properties.column(name, columnName, row), steps);
            });
    return paths;
  }

  static List<PathStep> parse(TableProperties properties, String name, String text) {
    try {
      return PathStep.parse(text);
    } catch (IllegalArgumentException e) {
      throw properties.wrong(name, String.valueOf(e.getMessage()));
    }
  }

  private static List<PathStep> parseIon(TableProperties properties, String name, String text) {
    TableException notPlain =
        properties.wrong(
            name,
            "only plain steps work, as in (site tags 0). See "
                + TableProperties.PATH_PREFIX
                + "<column>");
    if (!text.startsWith("(") || !text.endsWith(")")) {
      throw notPlain;
    }
    String inside = text.substring(1, text.length() - 1).trim();
    List<PathStep> steps = new ArrayList<>();
    Matcher step = ION_STEP.matcher(inside);
    for (int at = 0; at < inside.length(); at = step.end()) {
      if (!step.region(at, inside.length()).lookingAt()) {
        throw notPlain;
      }
      steps.add(
          step.group("index") != null
              ? PathStep.ofIndex(Integer.parseInt(step.group("index")))
              : PathStep.ofKey(
                  Stream.of("bare", "single", "double")
                      .map(step::group)
                      .filter(Objects::nonNull)
                      .collect(joining())));
    }
    return steps;
  }
}
