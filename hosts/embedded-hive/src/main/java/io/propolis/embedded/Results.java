package io.propolis.embedded;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives what a statement gives. */
public interface Results {
  /** Called once before the rows, for a statement that has columns. */
  default void columns(List<String> names) {}

  /** A cell is null for NULL. */
  void row(List<@Nullable String> cells);
}
