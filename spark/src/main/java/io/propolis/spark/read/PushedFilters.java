package io.propolis.spark.read;

import io.propolis.core.filter.Filter;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.spark.table.SparkTypes;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.sources.StringStartsWith;
import org.jspecify.annotations.Nullable;

/** Spark's filters as the scan's. Spark checks every row again. */
final class PushedFilters {
  private final Column row;
  private final Projection projection;

  private PushedFilters(Column row, Projection projection) {
    this.row = row;
    this.projection = projection;
  }

  /** Gives null if none of them could drop a row. */
  static @Nullable Filter of(
      List<org.apache.spark.sql.sources.Filter> all, Column row, Projection projection) {
    PushedFilters converter = new PushedFilters(row, projection);
    // Spark adds these beside every other test, and for joins. They seldom drop a row.
    return all.stream()
        .filter(filter -> !(filter instanceof IsNotNull))
        .map(converter::convert)
        .filter(filter -> !filter.places().isEmpty())
        .reduce(Filter::and)
        .orElse(null);
  }

  private Filter convert(org.apache.spark.sql.sources.Filter filter) {
    if (filter instanceof And) {
      return convert(((And) filter).left()).and(convert(((And) filter).right()));
    }
    if (filter instanceof Or) {
      return convert(((Or) filter).left()).or(convert(((Or) filter).right()));
    }
    if (filter instanceof Not) {
      return convert(((Not) filter).child()).not();
    }
    String[][] references = filter.v2references();
    Column place = references.length == 1 ? placeOf(references[0]) : null;
    return place == null ? Filter.unknown() : on(place, filter);
  }

  private @Nullable Column placeOf(String[] path) {
    Column place = row;
    for (String name : path) {
      place = place == null || place.kind() != Kind.STRUCT ? null : SparkTypes.field(place, name);
    }
    return place != null && projection.reads(place) ? place : null;
  }

  private static Filter on(Column place, org.apache.spark.sql.sources.Filter filter) {
    if (filter instanceof IsNull || filter instanceof IsNotNull) {
      return filter instanceof IsNull ? Filter.isNull(place) : Filter.isNull(place).not();
    }
    if (filter instanceof In) {
      List<@Nullable Object> constants = new ArrayList<>();
      for (Object value : ((In) filter).values()) {
        constants.add(value == null ? null : constant(value));
      }
      return Filter.in(place, constants, HostClock.WALL_CLOCK);
    }
    if (filter instanceof StringStartsWith) {
      return Filter.startsWith(place, ((StringStartsWith) filter).value());
    }
    Filter.Operator operator = operatorOf(filter);
    Object value = operator == null ? null : ((scala.Product) filter).productElement(1);
    return operator == null || value == null
        ? Filter.unknown()
        : Filter.compare(place, operator, constant(value), HostClock.WALL_CLOCK);
  }

  private static Filter.@Nullable Operator operatorOf(org.apache.spark.sql.sources.Filter filter) {
    if (filter instanceof LessThan || filter instanceof LessThanOrEqual) {
      return filter instanceof LessThan ? Filter.Operator.LESS : Filter.Operator.AT_MOST;
    }
    if (filter instanceof GreaterThan || filter instanceof GreaterThanOrEqual) {
      return filter instanceof GreaterThan ? Filter.Operator.GREATER : Filter.Operator.AT_LEAST;
    }
    return filter instanceof EqualTo ? Filter.Operator.EQUAL : null;
  }

  /** Spark's own conversions undo what it did to old dates for {@code java.sql}. */
  private static Object constant(Object value) {
    if (value instanceof Byte
        || value instanceof Short
        || value instanceof Integer
        || value instanceof Long) {
      return BigDecimal.valueOf(((Number) value).longValue());
    }
    if (value instanceof java.sql.Date) {
      return LocalDate.ofEpochDay(DateTimeUtils.anyToDays(value));
    }
    return value instanceof java.sql.Timestamp
        ? DateTimeUtils.microsToInstant(DateTimeUtils.anyToMicros(value))
        : value;
  }
}
