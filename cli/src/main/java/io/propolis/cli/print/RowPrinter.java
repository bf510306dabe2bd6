package io.propolis.cli.print;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the rows of one result. */
public interface RowPrinter {
  /** A cell is null for NULL. */
  void row(List<@Nullable String> cells);

  /** Prints whatever was held back. */
  default void finish() {}
}
