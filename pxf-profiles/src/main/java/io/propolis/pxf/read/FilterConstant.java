package io.propolis.pxf.read;

import static java.util.stream.Collectors.toList;

import io.propolis.core.type.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A constant in the database's filter, or the list of an IN. */
final class FilterConstant {
  private static final List<Integer> INTEGERS = Arrays.asList(20, 21, 23, 1005, 1007, 1016);
  private static final List<Integer> TEXTS = Arrays.asList(25, 1043, 1009);
  private static final int BOOLEAN = 16;
  private static final int FLOAT8 = 701;
  private static final int DATE = 1082;
  private static final int TIMESTAMP = 1114;
  private static final int NUMERIC = 1700;
  private static final String ISO_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";

  private final int oid;
  private final List<String> texts;

  FilterConstant(int oid, List<String> texts) {
    this.oid = oid;
    this.texts = texts;
  }

  /**
   * Whether the database compares such a column with it and needs no cast, under which it sends no
   * filter.
   */
  boolean suits(Kind column) {
    if (INTEGERS.contains(oid)) {
      return column.isInteger();
    }
    switch (oid) {
      case BOOLEAN:
        return column == Kind.BOOLEAN;
      case FLOAT8:
        return column == Kind.FLOAT || column == Kind.DOUBLE;
      case NUMERIC:
        return column == Kind.DECIMAL || column == Kind.NUMERIC;
      case DATE:
      case TIMESTAMP:
        return column.isTime();
      default:
        return column.isText();
    }
  }

  /** Gives none if only the database can judge one of them. */
  List<Object> values(boolean ordered) {
    List<Object> values =
        texts.stream().map(text -> value(text, ordered)).filter(Objects::nonNull).collect(toList());
    return values.size() == texts.size() ? values : Collections.emptyList();
  }

  private @Nullable Object value(String text, boolean ordered) {
    if ((INTEGERS.contains(oid) || oid == NUMERIC)
        && text.matches("-?[0-9]{1,100}(\\.[0-9]{1,100})?")) {
      return new BigDecimal(text);
    }
    if (oid == DATE && text.matches(ISO_DATE)) {
      return LocalDate.parse(text);
    }
    if (oid == TIMESTAMP && text.matches(ISO_DATE + " [0-9:.]+")) {
      return LocalDateTime.parse(text.replace(' ', 'T'));
    }
    if (oid == BOOLEAN && text.matches("true|false")) {
      return Boolean.valueOf(text);
    }
    // The order of text depends on the database's collation.
    return !ordered && TEXTS.contains(oid) ? text : null;
  }
}
