package io.propolis.core.hive;

import io.propolis.core.TableException;
import io.propolis.core.table.Policy;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;

/**
 * Hive compacts a transactional table by reading its rows, writing them anew and deleting the files
 * that it read.
 */
final class Compaction {
  private Compaction() {}

  /**
   * Refuses a table that reads less than its files hold, if it is transactional or a compaction's
   * copy of one.
   */
  static void refuseLosses(HiveTable definition, Table table) {
    if (!Boolean.parseBoolean(definition.get("transactional"))
        && !String.valueOf(definition.name()).contains("tmp_compactor_")) {
      return;
    }
    String why =
        "compaction would erase for good what the table passes over. Keep such files in an external"
            + " table, and INSERT from that";
    table
        .properties()
        .refuse(
            why,
            TableProperties.ERROR_COLUMN,
            TableProperties.ROWS,
            TableProperties.PATH_PREFIX,
            TableProperties.UNMAPPED_COLUMN);
    if (table.malformed() != Policy.FAIL || table.invalid() != Policy.FAIL) {
      throw new TableException(
          "A transactional table must fail on malformed records and invalid values, as " + why);
    }
  }
}
