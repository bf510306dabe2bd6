package io.propolis.pxf.hive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.type.Kind;
import io.propolis.pxf.table.PgColumn;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The WHERE clause that the database sends in postfix, as far as it can rule out a partition. What
 * it cannot judge for certain, it lets through.
 */
public final class Filter {
  private static final Set<Integer> EXACT_NUMBERS =
      new HashSet<>(Arrays.asList(20, 21, 23, 1700, 1005, 1007, 1016));
  private static final Set<Integer> TEXTS = new HashSet<>(Arrays.asList(25, 1043, 1009));
  private static final int BOOLEAN_OID = 16;
  private static final int DATE_OID = 1082;

  private enum Operator {
    IS_TRUE,
    LESS,
    GREATER,
    AT_MOST,
    AT_LEAST,
    EQUAL,
    NOT_EQUAL,
    LIKE,
    IS_NULL,
    IS_NOT_NULL,
    IN
  }

  /** In the order in which AND takes the least, and OR the greatest. */
  private enum Truth {
    FALSE,
    NULL,
    UNKNOWN,
    TRUE
  }

  private interface Condition {
    Truth of(Map<Integer, Optional<String>> values);
  }

  private static final class Constant {
    final int oid;
    final List<String> texts;

    Constant(int oid, List<String> texts) {
      this.oid = oid;
      this.texts = texts;
    }
  }

  private final List<PgColumn> columns;
  private final String text;
  private final Deque<Object> stack = new ArrayDeque<>();
  private final Condition condition;
  private int at;

  private Filter(String filter, List<PgColumn> columns) {
    this.columns = columns;
    // One character for each byte, which is what lengths count.
    this.text = new String(filter.getBytes(UTF_8), ISO_8859_1);
    while (at < text.length()) {
      stack.push(token(text.charAt(at++)));
    }
    condition = pop(Condition.class);
    require(stack.isEmpty());
  }

  /** Gives null for a filter that does not parse, as the database sends for some clauses. */
  public static @Nullable Filter parse(String filter, List<PgColumn> columns) {
    try {
      return new Filter(filter, columns);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /**
   * Takes the values of some columns by their index, as PostgreSQL would print them; empty for
   * NULL.
   */
  public boolean mayMatch(Map<Integer, Optional<String>> values) {
    return condition.of(values).compareTo(Truth.UNKNOWN) >= 0;
  }

  private Object token(char letter) {
    int number = number();
    switch (letter) {
      case 'a':
        // A column in a WHERE clause is always projected. If it is not, a dropped column has
        // shifted the numbers.
        require(number < columns.size() && columns.get(number).isProjected());
        return number;
      case 'c':
      case 'm':
        List<String> texts = new ArrayList<>();
        while (text.startsWith("s", at)) {
          texts.add(data());
        }
        require(letter == 'm' || texts.size() == 1);
        return new Constant(number, texts);
      case 'o':
        require(number < Operator.values().length);
        return comparison(Operator.values()[number]);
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

  private Condition logic(int code) {
    Condition right = pop(Condition.class);
    if (code == 2) {
      return values -> {
        Truth truth = right.of(values);
        return truth == Truth.TRUE ? Truth.FALSE : truth == Truth.FALSE ? Truth.TRUE : truth;
      };
    }
    Condition left = pop(Condition.class);
    return values -> {
      List<Truth> both = Arrays.asList(left.of(values), right.of(values));
      // NULL and an unknown may be FALSE, which a NOT further out makes TRUE.
      return code == 1
          ? Collections.max(both)
          : both.contains(Truth.UNKNOWN) && !both.contains(Truth.FALSE)
              ? Truth.UNKNOWN
              : Collections.min(both);
    };
  }

  private Condition comparison(Operator operator) {
    if (operator == Operator.IS_NULL || operator == Operator.IS_NOT_NULL) {
      int column = pop(Integer.class);
      return values ->
          !values.containsKey(column)
              ? Truth.UNKNOWN
              : values.get(column).isPresent() == (operator == Operator.IS_NOT_NULL)
                  ? Truth.TRUE
                  : Truth.FALSE;
    }
    boolean constantFirst = stack.peek() instanceof Integer;
    int early = constantFirst ? pop(Integer.class) : -1;
    Constant constant = pop(Constant.class);
    int column = constantFirst ? early : pop(Integer.class);
    Kind kind = columns.get(column).type().kind();
    return values -> {
      Optional<String> value = values.get(column);
      if (value == null || !value.isPresent()) {
        return value == null ? Truth.UNKNOWN : Truth.NULL;
      }
      return constant.texts.stream()
          .map(item -> compare(operator, kind, value.get(), constant.oid, item, constantFirst))
          .max(Comparator.naturalOrder())
          .orElse(Truth.UNKNOWN);
    };
  }

  private static Truth compare(
      Operator operator, Kind kind, String value, int oid, String constant, boolean constantFirst) {
    boolean ordered =
        operator.compareTo(Operator.LESS) >= 0 && operator.compareTo(Operator.AT_LEAST) <= 0;
    int order;
    if ((kind.isInteger() || kind == Kind.DECIMAL)
        && EXACT_NUMBERS.contains(oid)
        && constant.matches("-?[0-9]{1,100}(\\.[0-9]{1,100})?")) {
      order = new BigDecimal(value).compareTo(new BigDecimal(constant));
    } else if (kind == Kind.DATE
        && oid == DATE_OID
        && constant.matches("[0-9]{4}-[0-9]{2}-[0-9]{2}")) {
      order = value.compareTo(constant);
    } else if (!ordered && (kind == Kind.STRING || kind == Kind.VARCHAR) && TEXTS.contains(oid)) {
      // The order of text depends on the database's collation.
      order = value.compareTo(constant);
    } else if (!ordered
        && kind == Kind.BOOLEAN
        && oid == BOOLEAN_OID
        && constant.matches("true|false")) {
      order = constant.startsWith(value) ? 0 : 1;
    } else {
      return Truth.UNKNOWN;
    }
    return operator == Operator.LIKE
        ? Truth.UNKNOWN
        : holds(operator, constantFirst ? -order : order) ? Truth.TRUE : Truth.FALSE;
  }

  private static boolean holds(Operator operator, int order) {
    switch (operator) {
      case LESS:
        return order < 0;
      case GREATER:
        return order > 0;
      case AT_MOST:
        return order <= 0;
      case AT_LEAST:
        return order >= 0;
      case NOT_EQUAL:
        return order != 0;
      default:
        return order == 0;
    }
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
