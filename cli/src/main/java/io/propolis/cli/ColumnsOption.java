package io.propolis.cli;

import io.propolis.cli.table.ColumnList;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that gives a table's columns. */
final class ColumnsOption {
  @Option(
      names = "--columns",
      paramLabel = "LIST",
      description = "Columns as in Hive's DDL. One with no type has the type that ddl finds.")
  private @Nullable String columns;

  ColumnList given() {
    return columns == null ? ColumnList.NONE : ColumnList.parse(columns);
  }
}
