package io.propolis.benchmarks;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads what a command line chooses. */
final class Names {
  private Names() {}

  /** The constants with these names, or all if there is no name. */
  static <E extends Enum<E>> List<E> chosen(Class<E> type, List<String> names) {
    return names.isEmpty()
        ? Arrays.asList(type.getEnumConstants())
        : names.stream()
            .map(name -> Enum.valueOf(type, name.toUpperCase(Locale.ROOT)))
            .collect(toList());
  }
}
