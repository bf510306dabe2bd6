package io.propolis.core.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/**
 * A condition on columns and struct fields, in SQL's logic of true, false and NULL. Where engines
 * differ, or a value is not at hand, it keeps the row: the engine checks again. Immutable.
 */
public final class Filter {
  /** Outcomes are sets of these, as a condition that is not decided could be any. */
  private static final int TRUE = 1;

  private static final int FALSE = 2;
  private static final int NULL = 4;
  private static final int UNDECIDED = TRUE | FALSE;

  /** How a value stands to a constant. */
  public enum Operator {
    LESS,
    AT_MOST,
    EQUAL,
    NOT_EQUAL,
    AT_LEAST,
    GREATER;

    boolean holds(int order) {
      switch (this) {
        case LESS:
          return order < 0;
        case AT_MOST:
          return order <= 0;
        case EQUAL:
          return order == 0;
        case NOT_EQUAL:
          return order != 0;
        case AT_LEAST:
          return order >= 0;
        default:
          return order > 0;
      }
    }
  }

  private interface Condition {
    int outcomes(@Nullable ColumnVector[] columns, int row);
  }

  /** Takes a slot that is not null. */
  private interface ValueTest {
    int outcomes(ColumnVector vector, int row);
  }

  private final List<Column> places;
  private final Condition condition;

  private Filter(List<Column> places, Condition condition) {
    this.places = places;
    this.condition = condition;
  }

  /** See {@link Order#of} for the constants. Text is ordered by its UTF-8. */
  public static Filter compare(Column place, Operator operator, Object constant, HostClock clock) {
    Order order = Order.of(place.type(), constant, clock);
    return on(
        place,
        NULL,
        (vector, row) -> {
          int sign = order.of(vector, row);
          return sign == Order.NONE ? UNDECIDED : operator.holds(sign) ? TRUE : FALSE;
        });
  }

  /** A constant may be null, as in SQL. */
  public static Filter in(
      Column place, Collection<? extends @Nullable Object> constants, HostClock clock) {
    Order[] orders =
        constants.stream()
            .filter(Objects::nonNull)
            .map(constant -> Order.of(place.type(), constant, clock))
            .toArray(Order[]::new);
    int absent = orders.length < constants.size() ? NULL : FALSE;
    return on(
        place,
        NULL,
        (vector, row) -> {
          int outcomes = absent;
          for (Order order : orders) {
            int sign = order.of(vector, row);
            if (sign == 0) {
              return TRUE;
            }
            outcomes |= sign == Order.NONE ? TRUE : 0;
          }
          return outcomes;
        });
  }

  public static Filter isNull(Column place) {
    return on(place, TRUE, (vector, row) -> FALSE);
  }

  public static Filter startsWith(Column place, String prefix) {
    if (place.kind() != Kind.STRING && place.kind() != Kind.VARCHAR) {
      return undecided(place);
    }
    byte[] bytes = prefix.getBytes(UTF_8);
    return on(
        place,
        NULL,
        (vector, row) -> {
          BytesColumnVector text = (BytesColumnVector) vector;
          return text.length[row] >= bytes.length
                  && WritableComparator.compareBytes(
                          text.vector[row], text.start[row], bytes.length, bytes, 0, bytes.length)
                      == 0
              ? TRUE
              : FALSE;
        });
  }

  /** A test that only the engine can make, and that is NULL for NULL. */
  public static Filter undecided(Column place) {
    return on(place, NULL, (vector, row) -> UNDECIDED);
  }

  /** A test of which nothing is known. */
  public static Filter unknown() {
    return fixed(UNDECIDED | NULL);
  }

  private static Filter fixed(int outcomes) {
    return new Filter(Collections.emptyList(), (columns, row) -> outcomes);
  }

  /** This condition for a column that is the same in every row, with its value in slot 0. */
  public Filter given(ColumnVector onlyColumn) {
    return fixed(condition.outcomes(new ColumnVector[] {onlyColumn}, 0));
  }

  /** For when the engine means one of two conditions, and has not said which. */
  public Filter either(Filter other) {
    return new Filter(
        placesWith(other),
        (columns, row) ->
            condition.outcomes(columns, row) | other.condition.outcomes(columns, row));
  }

  private List<Column> placesWith(Filter other) {
    List<Column> both = new ArrayList<>(places);
    both.addAll(other.places);
    return both;
  }

  public Filter and(Filter other) {
    return new Filter(
        placesWith(other),
        (columns, row) -> {
          int left = condition.outcomes(columns, row);
          int right = left == FALSE ? FALSE : other.condition.outcomes(columns, row);
          boolean mayBeNull = ((left | right) & NULL) != 0 && left != FALSE && right != FALSE;
          return (left & right & TRUE) | ((left | right) & FALSE) | (mayBeNull ? NULL : 0);
        });
  }

  public Filter or(Filter other) {
    return not().and(other.not()).not();
  }

  public Filter not() {
    return new Filter(
        places,
        (columns, row) -> {
          int outcomes = condition.outcomes(columns, row);
          return (outcomes & NULL) | (outcomes & TRUE) << 1 | (outcomes & FALSE) >> 1;
        });
  }

  /** The columns and fields that it looks at. */
  public List<Column> places() {
    return Collections.unmodifiableList(places);
  }

  /** A column with no vector could hold anything. */
  public boolean mayMatch(@Nullable ColumnVector[] columns, int row) {
    return (condition.outcomes(columns, row) & TRUE) != 0;
  }

  private static Filter on(Column place, int forNull, ValueTest test) {
    int[] path = pathTo(place);
    return new Filter(
        Collections.singletonList(place),
        (columns, row) -> {
          ColumnVector vector = columns[path[0]];
          if (vector == null) {
            return UNDECIDED | forNull;
          }
          for (int step = 1; step < path.length; step++) {
            vector = ((StructColumnVector) vector).fields[path[step]];
          }
          return vector.isNull[row] ? forNull : test.outcomes(vector, row);
        });
  }

  private static int[] pathTo(Column place) {
    Column parent = place.parent();
    if (parent == null) {
      return new int[0];
    }
    if (parent.kind() != Kind.STRUCT) {
      throw new IllegalArgumentException(place + " is not a column or a field of one");
    }
    return IntStream.concat(Arrays.stream(pathTo(parent)), IntStream.of(place.index())).toArray();
  }
}
