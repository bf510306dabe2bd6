package io.propolis.pxf.read;

import static java.util.Objects.requireNonNull;

import io.propolis.core.cast.CastCursor;
import io.propolis.core.cast.Casts;
import io.propolis.core.filter.Filter;
import io.propolis.core.table.Table;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.Cell;
import java.util.Collections;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** How the values of one source type reach one external column. */
final class Conversion {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);

  /** The type of what goes to the database. */
  final ColumnType sent;

  private final Reading reading;
  private final PgColumn column;
  private final ColumnType from;
  private final Map<String, String> properties;
  private final ColumnType own;

  /** Set where a stock profile would send text for the database to parse. */
  private final @Nullable Stock stock;

  /** Takes the source's own properties. */
  Conversion(Reading reading, PgColumn column, ColumnType from, Map<String, String> properties) {
    this.reading = reading;
    this.column = column;
    this.from = from;
    this.properties = properties;
    this.own = column.readType(from.dimensions());
    this.stock =
        reading.stock != null && reading.stock.handsOver(column, from) ? reading.stock : null;
    this.sent = isJsonArray() || (stock != null && column.travelsAsText()) ? STRING : own;
  }

  private boolean isJsonArray() {
    return from.kind() == Kind.JSON && column.type().kind() == Kind.ARRAY;
  }

  /** Whether the source's vector is sent as it is. */
  boolean isDirect() {
    return sent.equals(from) && !isChecked();
  }

  /**
   * Whether the database gets the very values that the scan holds, so that a filter can judge them.
   */
  boolean isExact() {
    return sent.equals(own);
  }

  /** A table that wants invalid values as NULL cannot leave it to the database to find them. */
  private boolean isChecked() {
    return stock != null && stock.nullsInvalidValues;
  }

  CastCursor.Cast cast(Column source, @Nullable ColumnVector constant, Column target) {
    Casts casts = casts();
    return new CastCursor.Cast(source, constant, target, casts, converter(casts, source));
  }

  /** A cell with the constant in all its rows, or null if it does not fit. */
  @Nullable Cell repeat(Cell constant, int rows) {
    Cell cell = Cell.of(sent, rows);
    Casts.Converter converter = converter(casts(), Column.alone(column.name(), from));
    for (int row = 0; row < rows; row++) {
      if (!converter.convert(constant.vector, 0, cell.vector, row)) {
        return null;
      }
    }
    return cell;
  }

  Filter test(Cell constant, Function<Column, Filter> test) {
    Cell value = isExact() ? repeat(constant, 1) : null;
    return value == null
        ? Filter.unknown()
        : test.apply(Column.alone(column.name(), sent)).given(value.vector);
  }

  private Casts casts() {
    Table rules =
        reading.table.withOnlyTimeRules(
            PgColumn.rowType(Collections.singletonList(column)),
            properties,
            reading.engine.withText(reading.text, index -> true));
    return new Casts(rules, rules.row().child(0));
  }

  private Casts.Converter converter(Casts casts, Column source) {
    if (isJsonArray()) {
      ColumnType element = requireNonNull(reading.stock).elementType(column);
      return new JsonArrays(element, casts.sinkOf(element));
    }
    if (stock == null) {
      return casts.of(source, sent);
    }
    Casts.Converter handOver =
        from.kind() == Kind.STRING
            ? casts.of(source, sent)
            : casts.viaText(stock.textOf(source, column), sent);
    if (!isChecked() || (column.type().innermost().kind().isText() && from.kind() != Kind.STRING)) {
      return handOver;
    }
    Casts.Converter check = casts.of(source, own);
    ColumnVector checked = Vectors.createCompact(own, 1);
    return (values, slot, to, row) -> {
      Vectors.rewind(checked, 0);
      boolean fits = check.convert(values, slot, checked, 0);
      Vectors.setNull(to, row);
      return fits && (checked.isNull[0] || handOver.convert(values, slot, to, row));
    };
  }
}
