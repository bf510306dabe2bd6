package io.propolis.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that gives a table's columns. */
final class ColumnsOption {
  @Option(
      names = "--columns",
      paramLabel = "LIST",
      description = "Columns as in Hive's DDL. One with no type has the type that ddl finds.")
  private @Nullable String columns;

  @Nullable String given() {
    return columns;
  }
}
