package io.propolis.core.hive;

import static java.util.stream.Collectors.joining;

import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A fetch task replaces the job's column list with its scan's: the table's columns, then those of
 * the partitions, then virtual ones.
 */
final class ScanColumns {
  private static final String FIRST_VIRTUAL = "BLOCK__OFFSET__INSIDE__FILE";

  private static final Pattern NEEDS_NAMES =
      Pattern.compile(
          "(?i)propolis\\.(.*\\.column|path\\..*|time\\.formats\\..*)|(ion|mapping)\\..*|text\\.ignore\\.extra\\.fields");

  private ScanColumns() {}

  /** Leaves only the table's own columns in the properties, if they hold such a list. */
  static void trim(Map<String, String> properties, String partitionColumns) {
    List<String> names =
        Arrays.asList(properties.getOrDefault(HiveTable.COLUMNS, "").split(",", -1));
    int own = names.indexOf(FIRST_VIRTUAL);
    if (own < 0) {
      return;
    }
    List<String> partitions = Arrays.asList(partitionColumns.split("/", -1));
    while (own > 0 && partitions.contains(names.get(own - 1))) {
      own--;
    }
    List<ColumnType> all = TypeParser.parseList(properties.getOrDefault(HiveTable.TYPES, ""));
    List<ColumnType> types = all.subList(0, Math.max(0, all.size() - names.size() + own));
    properties.remove(HiveTable.DELIMITER);
    properties.put(HiveTable.TYPES, types.stream().map(ColumnType::toString).collect(joining(",")));
    if (types.size() == own) {
      properties.put(HiveTable.COLUMNS, String.join(",", names.subList(0, own)));
    } else {
      makeUpNames(properties, types.size());
    }
  }

  /**
   * Where a name holds a comma, the list does not tell the names. Any will do to find the first
   * record, at which the reader starts over with the SerDe's table.
   */
  private static void makeUpNames(Map<String, String> properties, int count) {
    if (new TableProperties(properties).get(TableProperties.ERROR_COLUMN) != null) {
      properties.putIfAbsent(TableProperties.MALFORMED, "null");
    }
    properties.keySet().removeIf(name -> NEEDS_NAMES.matcher(name.trim()).matches());
    properties.put(
        HiveTable.COLUMNS,
        IntStream.range(0, count).mapToObj(i -> "_col" + i).collect(joining(",")));
  }
}
