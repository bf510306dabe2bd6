package io.propolis.pxf.hive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.filter.Filter;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.pxf.table.PgColumn;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses the WHERE clause that the database sends in postfix. What it cannot judge for certain, it
 * lets through.
 */
public final class FilterParser {
  private static final Set<Integer> EXACT_NUMBERS =
      new HashSet<>(Arrays.asList(20, 21, 23, 1700, 1005, 1007, 1016));
  private static final Set<Integer> TEXTS = new HashSet<>(Arrays.asList(25, 1043, 1009));
  private static final int BOOLEAN_OID = 16;
  private static final int DATE_OID = 1082;

  /** By their codes, up to LIKE. The first is a boolean's own test. */
  private static final List<Filter.Operator> OPERATORS =
      Arrays.asList(
          Filter.Operator.EQUAL,
          Filter.Operator.LESS,
          Filter.Operator.GREATER,
          Filter.Operator.AT_MOST,
          Filter.Operator.AT_LEAST,
          Filter.Operator.EQUAL,
          Filter.Operator.NOT_EQUAL);

  private static final int LIKE = 7;
  private static final int IS_NULL = 8;
  private static final int IS_NOT_NULL = 9;
  private static final int IN = 10;

  private static final class Constant {
    final int oid;
    final List<String> texts;

    Constant(int oid, List<String> texts) {
      this.oid = oid;
      this.texts = texts;
    }
  }

  private final List<PgColumn> columns;
  private final Column row;
  private final String text;
  private final Deque<Object> stack = new ArrayDeque<>();
  private int at;

  private FilterParser(String filter, List<PgColumn> columns) {
    this.columns = columns;
    this.row = Column.root(PgColumn.rowType(columns));
    // One character for each byte, which is what lengths count.
    this.text = new String(filter.getBytes(UTF_8), ISO_8859_1);
  }

  /** Gives null for a filter that does not parse, as the database sends for some clauses. */
  public static @Nullable Filter parse(String filter, List<PgColumn> columns) {
    try {
      return new FilterParser(filter, columns).parse();
    } catch (IllegalArgumentException | DateTimeException e) {
      return null;
    }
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
        // A column in a WHERE clause is always projected. If it is not, a dropped column has
        // shifted the numbers.
        require(number < columns.size() && columns.get(number).isProjected());
        return row.child(number);
      case 'c':
      case 'm':
        List<String> texts = new ArrayList<>();
        while (text.startsWith("s", at)) {
          texts.add(data());
        }
        require(letter == 'm' || texts.size() == 1);
        return new Constant(number, texts);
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
      Filter isNull = Filter.isNull(pop(Column.class));
      return code == IS_NULL ? isNull : isNull.not();
    }
    Column last = stack.peek() instanceof Column ? pop(Column.class) : null;
    Constant constant = pop(Constant.class);
    Column column = last != null ? last : pop(Column.class);
    boolean ordered = code >= 1 && code <= 4;
    List<Object> values = new ArrayList<>();
    constant.texts.forEach(item -> values.add(value(constant.oid, item, ordered)));
    if (code == LIKE || values.isEmpty() || (code != IN && values.size() > 1)) {
      return Filter.undecided(column);
    }
    if (code == IN) {
      return Filter.in(column, values, HostClock.WALL_CLOCK);
    }
    // The codes of an order and its mirror image are 1 and 2, and 3 and 4.
    int mirrored = code % 2 == 1 ? code + 1 : code - 1;
    return Filter.compare(
        column,
        OPERATORS.get(ordered && last != null ? mirrored : code),
        values.get(0),
        HostClock.WALL_CLOCK);
  }

  /** Gives what no column compares with, for a constant that only the database can judge. */
  private static Object value(int oid, String constant, boolean ordered) {
    if (EXACT_NUMBERS.contains(oid) && constant.matches("-?[0-9]{1,100}(\\.[0-9]{1,100})?")) {
      return new BigDecimal(constant);
    }
    if (oid == DATE_OID && constant.matches("[0-9]{4}-[0-9]{2}-[0-9]{2}")) {
      return LocalDate.parse(constant);
    }
    if (oid == BOOLEAN_OID && constant.matches("true|false")) {
      return Boolean.valueOf(constant);
    }
    // The order of text depends on the database's collation.
    return !ordered && TEXTS.contains(oid) ? constant : new Object();
  }

  private <T> T pop(Class<T> type) {
    require(type.isInstance(stack.peek()));
    return type.cast(stack.pop());
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException("malformed filter");
    }
  }
}
