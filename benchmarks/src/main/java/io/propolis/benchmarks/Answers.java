package io.propolis.benchmarks;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds that all contestants give the same rows to a query, and that there are some. */
final class Answers {
  private @Nullable Set<String> first;

  void check(String contestant, Set<String> rows) {
    first = first == null ? rows : first;
    if (rows.isEmpty() || !rows.equals(first)) {
      throw new IllegalStateException(
          contestant + " gave " + rows + " and the first gave " + first);
    }
  }
}
