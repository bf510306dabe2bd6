package io.propolis.cli.check;

import static java.util.Objects.requireNonNull;

import io.propolis.core.table.Audit;
import io.propolis.core.table.Spelling;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the columns that no record fills, and the keys that no column takes. */
final class Coverage implements Audit {
  /** Keys may be data, and so without number. */
  private static final int MAX_KEYS = 10_000;

  /** {@code nearest} is the likeliest among the keys beside it that no column takes. */
  record Unfilled(String column, @Nullable String nearest) {}

  /** Places go by their paths, as PXF makes a table for each file. */
  private final Set<String> filled = new HashSet<>();

  private final Set<String> structsWithKeys = new HashSet<>(Set.of(""));
  private final Map<String, Set<String>> leftOut = new LinkedHashMap<>();
  private int keys;

  @Override
  public void filled(Column field) {
    if (filled.add(pathOf(field))) {
      structsWithKeys.add(pathOf(requireNonNull(field.parent())));
    }
  }

  @Override
  public void leftOut(Column struct, String key) {
    structsWithKeys.add(pathOf(struct));
    if (keys < MAX_KEYS
        && leftOut.computeIfAbsent(pathOf(struct), path -> new LinkedHashSet<>()).add(key)) {
      keys++;
    }
  }

  private static String pathOf(Column place) {
    return place.toString().toLowerCase(Locale.ROOT);
  }

  /** Of a struct that was never seen with a key, nothing is known. */
  List<Unfilled> unfilled(Column place, Predicate<Column> fromRecords) {
    List<Unfilled> found = new ArrayList<>();
    for (Column child : place.children()) {
      if (place.kind() != Kind.STRUCT || filled.contains(pathOf(child))) {
        found.addAll(unfilled(child, fromRecords));
      } else if (structsWithKeys.contains(pathOf(place)) && fromRecords.test(child)) {
        Set<String> spare = leftOut.getOrDefault(pathOf(place), Set.of());
        found.add(
            new Unfilled(
                child.toString(), spare.isEmpty() ? null : Spelling.nearest(child.name(), spare)));
      }
    }
    return found;
  }

  List<String> leftOut() {
    return leftOut.entrySet().stream()
        .flatMap(
            struct ->
                struct.getValue().stream()
                    .map(key -> struct.getKey().isEmpty() ? key : struct.getKey() + "." + key))
        .toList();
  }
}
