package io.propolis.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.filter.Filter;
import io.propolis.core.filter.Filter.Operator;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;

/** A seeded filter on values that the rows hold, with SQL's answer for a row: null is NULL. */
public record RandomFilter(Filter filter, Function<List<Object>, Boolean> sql, boolean exact) {
  /** Checks that a filtered scan drops only rows that SQL drops, and all that it can judge. */
  public static void assertHolds(TableFormat format, MemoryFile file, Random random) {
    List<List<Object>> all = Scans.rows(format, file);
    Column row = format.table().row();
    RandomFilter test = of(row, all, random, 3);
    Projection projection = Projection.all(row);
    List<List<Object>> kept = new ArrayList<>();
    Scans.scan(
        format,
        file,
        0,
        file.length(),
        projection,
        ScanRequest.of(projection).where(test.filter),
        1 + random.nextInt(9),
        kept::add);

    assertThat(test.exact ? kept : test.select(kept)).isEqualTo(test.select(all));
  }

  private List<List<Object>> select(List<List<Object>> rows) {
    return rows.stream().filter(row -> Boolean.TRUE.equals(sql.apply(row))).toList();
  }

  private static RandomFilter of(Column row, List<List<Object>> rows, Random random, int depth) {
    if (depth == 0 || random.nextInt(3) == 0) {
      Column place = row;
      do {
        place = place.child(random.nextInt(place.children().size()));
      } while (place.kind() == Kind.STRUCT && random.nextInt(5) > 0);
      return on(place, rows, random);
    }
    RandomFilter left = of(row, rows, random, depth - 1);
    RandomFilter right = of(row, rows, random, depth - 1);
    return switch (random.nextInt(3)) {
      case 0 -> left.join(right, left.filter.and(right.filter), false);
      case 1 -> left.join(right, left.filter.or(right.filter), true);
      default ->
          new RandomFilter(
              left.filter.not(),
              left.sql.andThen(answer -> answer == null ? null : !answer),
              left.exact);
    };
  }

  private RandomFilter join(RandomFilter other, Filter joined, boolean decisive) {
    return new RandomFilter(
        joined,
        row -> {
          List<Boolean> answers = Arrays.asList(sql.apply(row), other.sql.apply(row));
          if (answers.contains(decisive)) {
            return decisive;
          }
          return answers.contains(null) ? null : !decisive;
        },
        exact && other.exact);
  }

  private static RandomFilter on(Column place, List<List<Object>> rows, Random random) {
    List<Object> values =
        rows.stream().map(row -> Values.in(place, row)).filter(Objects::nonNull).toList();
    int choice = random.nextInt(5);
    if (choice == 0 || values.isEmpty() || place.kind().isNested()) {
      return new RandomFilter(Filter.isNull(place), row -> Values.in(place, row) == null, true);
    }
    Object value = values.get(random.nextInt(values.size()));
    if (choice == 1 && place.kind() == Kind.STRING) {
      String prefix =
          ((String) value)
              .codePoints()
              .limit(random.nextInt(3))
              .mapToObj(Character::toString)
              .collect(joining());
      return where(
          place, Filter.startsWith(place, prefix), other -> ((String) other).startsWith(prefix));
    }
    if (choice == 2) {
      Object second = random.nextBoolean() ? null : values.get(0);
      Boolean otherwise = second == null ? null : false;
      return where(
          place,
          Filter.in(
              place,
              Arrays.asList(constant(place, value), constant(place, second)),
              HostClock.WALL_CLOCK),
          other ->
              (order(other, value) == 0 || (second != null && order(other, second) == 0))
                  ? Boolean.TRUE
                  : otherwise);
    }
    Operator operator = List.of(Operator.values()).get(random.nextInt(6));
    return where(
        place,
        Filter.compare(place, operator, constant(place, value), HostClock.WALL_CLOCK),
        other ->
            switch (operator) {
              case LESS -> order(other, value) < 0;
              case AT_MOST -> order(other, value) <= 0;
              case EQUAL -> order(other, value) == 0;
              case NOT_EQUAL -> order(other, value) != 0;
              case AT_LEAST -> order(other, value) >= 0;
              case GREATER -> order(other, value) > 0;
            });
  }

  private static RandomFilter where(Column place, Filter filter, Function<Object, Boolean> test) {
    return new RandomFilter(
        filter,
        row -> Values.in(place, row) == null ? null : test.apply(Values.in(place, row)),
        place.kind() != Kind.FLOAT && place.kind() != Kind.DOUBLE);
  }

  private static Object constant(Column place, Object value) {
    if (value instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    }
    if (value instanceof Double floating && place.kind() == Kind.FLOAT) {
      return floating.floatValue();
    }
    return value != null && place.kind() == Kind.BINARY
        ? HexFormat.of().parseHex((String) value)
        : value;
  }

  @SuppressWarnings("unchecked")
  private static int order(Object left, Object right) {
    return left instanceof String text
        ? Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8))
        : ((Comparable<Object>) left).compareTo(right);
  }
}
