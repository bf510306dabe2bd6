package io.propolis.pxf.read;

import static io.propolis.core.filter.Filter.Operator.AT_LEAST;
import static io.propolis.core.filter.Filter.Operator.AT_MOST;
import static io.propolis.core.filter.Filter.Operator.EQUAL;
import static io.propolis.core.filter.Filter.Operator.GREATER;
import static io.propolis.core.filter.Filter.Operator.LESS;
import static io.propolis.core.filter.Filter.Operator.NOT_EQUAL;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.TableException;
import io.propolis.core.filter.Filter;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parses the WHERE clause that the database sends in postfix. What it cannot judge for certain, it
 * lets through.
 */
public final class FilterParser {
  /** Where the values of the external table's columns are to be had. */
  public interface Places {
    /**
     * Makes the test for a column, or gives {@link Filter#unknown} if its values are not at hand.
     */
    Filter test(int column, Function<Column, Filter> test);
  }

  /** By their codes, up to LIKE. The first is a boolean's own test. */
  private static final List<Filter.Operator> OPERATORS =
      Arrays.asList(EQUAL, LESS, GREATER, AT_MOST, AT_LEAST, EQUAL, NOT_EQUAL);

  /** The same, for when the constant comes first. */
  private static final List<Filter.Operator> MIRRORED =
      Arrays.asList(EQUAL, GREATER, LESS, AT_LEAST, AT_MOST, EQUAL, NOT_EQUAL);

  private static final int LIKE = 7;
  private static final int IS_NULL = 8;
  private static final int IS_NOT_NULL = 9;
  private static final int IN = 10;

  private final List<PgColumn> columns;
  private final int unshifted;
  private final Places places;
  private final String text;
  private final Deque<Object> stack = new ArrayDeque<>();
  private int at;

  private FilterParser(ExternalTable table, String filter, Places places) {
    this.columns = table.columns();
    this.unshifted = unshifted(table);
    this.places = places;
    // One character for each byte, which is what lengths count.
    this.text = new String(filter.getBytes(UTF_8), ISO_8859_1);
  }

  /**
   * Gives null if there is no filter, or one that does not parse, as the database sends for some
   * clauses.
   */
  public static @Nullable Filter parse(ExternalTable table, Places places) {
    String filter = table.filter();
    try {
      return filter == null ? null : new FilterParser(table, filter, places).parse();
    } catch (IllegalArgumentException | DateTimeException e) {
      return null;
    }
  }

  /** The number of leading columns among which LAST_COLUMN shows that none was dropped. */
  private static int unshifted(ExternalTable table) {
    String last = table.options().get("LAST_COLUMN");
    if (last == null) {
      return 0;
    }
    if (!last.matches("[1-9][0-9]{0,3}:.+")) {
      throw new TableException(
          "LAST_COLUMN must be a column's number and name, as in 12:day, not " + Excerpt.of(last));
    }
    String[] parts = last.split(":", 2);
    int count = Integer.parseInt(parts[0]);
    return count <= table.columns().size() && table.columns().get(count - 1).name().equals(parts[1])
        ? count
        : 0;
  }

  private Filter parse() {
    while (at < text.length()) {
      stack.push(token(text.charAt(at++)));
    }
    require(stack.size() == 1);
    return pop(Filter.class);
  }

  private Object token(char letter) {
    int number = number();
    switch (letter) {
      case 'a':
        return number;
      case 'c':
      case 'm':
        List<String> texts = new ArrayList<>();
        while (text.startsWith("s", at)) {
          texts.add(data());
        }
        require(letter == 'm' || texts.size() == 1);
        return new FilterConstant(number, texts);
      case 'o':
        require(number <= IN);
        return comparison(number);
      default:
        require(letter == 'l' && number <= 2);
        return logic(number);
    }
  }

  private int number() {
    int start = at;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return Integer.parseInt(text.substring(start, at));
  }

  private String data() {
    at++;
    int length = number();
    require(text.startsWith("d", at) && length < text.length() - at);
    at += length + 1;
    return new String(text.substring(at - length, at).getBytes(ISO_8859_1), UTF_8);
  }

  private Filter logic(int code) {
    Filter right = pop(Filter.class);
    return code == 2
        ? right.not()
        : code == 1 ? pop(Filter.class).or(right) : pop(Filter.class).and(right);
  }

  private Filter comparison(int code) {
    if (code == IS_NULL || code == IS_NOT_NULL) {
      int number = pop(Integer.class);
      // For an expression, the database sends whatever lies where a column's number would.
      require(number < columns.size());
      Filter isNull = on(number, kind -> true, Filter::isNull);
      return code == IS_NULL ? isNull : isNull.not();
    }
    Integer last = stack.peek() instanceof Integer ? pop(Integer.class) : null;
    FilterConstant constant = pop(FilterConstant.class);
    int number = last != null ? last : pop(Integer.class);
    Filter.Operator operator =
        code >= LIKE ? EQUAL : (last != null ? MIRRORED : OPERATORS).get(code);
    List<Object> values = constant.values(operator != EQUAL && operator != NOT_EQUAL);
    return on(
        number,
        constant::suits,
        place ->
            code == LIKE || values.isEmpty() || (code != IN && values.size() > 1)
                ? Filter.undecided(place)
                : code == IN
                    ? Filter.in(place, values, HostClock.WALL_CLOCK)
                    : Filter.compare(place, operator, values.get(0), HostClock.WALL_CLOCK));
  }

  /**
   * The number counts dropped columns, of which the request says nothing. So it may mean any column
   * up to that one, if the query reads it and its type suits.
   */
  private Filter on(int number, Predicate<Kind> suits, Function<Column, Filter> test) {
    return IntStream.range(Math.min(number, unshifted), columns.size())
        .filter(
            index ->
                index <= number
                    && columns.get(index).isProjected()
                    && suits.test(columns.get(index).type().kind()))
        .mapToObj(index -> places.test(index, test))
        .reduce(Filter::either)
        .orElseThrow(FilterParser::malformed);
  }

  private <T> T pop(Class<T> type) {
    require(type.isInstance(stack.peek()));
    return type.cast(stack.pop());
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw malformed();
    }
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException("malformed filter");
  }
}
