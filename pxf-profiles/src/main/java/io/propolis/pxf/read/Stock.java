package io.propolis.pxf.read;

import io.propolis.core.table.Policy;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.write.ScalarText;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.util.Collections;

/**
 * What a query gets from a stock profile. That profile prints a value by its source's type, and
 * leaves it to the database to parse: so an offset is dropped in a {@code timestamp}, a time of day
 * in a {@code date}, and the session's DateStyle counts.
 */
public final class Stock {
  /** The stock readers, whose values print in different ways. */
  public enum Reader {
    AVRO,
    JSON,
    HIVE,
    HIVE_AVRO
  }

  final boolean nullsInvalidValues;

  private final ExternalTable table;
  private final Reader reader;

  Stock(ExternalTable table, Reader reader) {
    this.table = table;
    this.reader = reader;
    this.nullsInvalidValues =
        table.toTable(PgColumn.rowType(table.columns()), Collections.emptyMap()).invalid()
            == Policy.NULL;
  }

  /** Whether values of that type go to the column as the stock text, and not by the value rules. */
  public boolean handsOver(PgColumn column, ColumnType from) {
    ColumnType to = column.type();
    // Of an array, the stock text holds the delimiter.
    boolean same =
        from.equals(column.readType(from.dimensions()))
            && (from.kind() != Kind.ARRAY
                || table.options().get("COLLECTION_DELIM", ",").equals(","));
    if (same || table.hasOwnRules(column) || table.isErrorColumn(column)) {
      return false;
    }
    if (!column.travelsAsText()) {
      return from.kind() == Kind.FLOAT && to.kind() == Kind.DOUBLE;
    }
    if (to.kind() == Kind.ARRAY) {
      return from.kind().isText() || (reader == Reader.AVRO && from.kind() == Kind.ARRAY);
    }
    return to.kind() != Kind.JSON
        && (from.kind() != Kind.BINARY || to.kind().isText())
        && !comesToTheSame(from, to);
  }

  /** Where the value rules give what the text would, and sooner. */
  private boolean comesToTheSame(ColumnType from, ColumnType to) {
    boolean times = reader == Reader.AVRO && isTimestamp(from) && isTimestamp(to);
    return (times && from.nanosPerTick() >= to.nanosPerTick())
        || (from.kind() == Kind.DECIMAL && to.kind() == Kind.DECIMAL);
  }

  private static boolean isTimestamp(ColumnType type) {
    return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMPTZ;
  }

  /** What the elements of a JSON array are read as. */
  ColumnType elementType(PgColumn column) {
    ColumnType element = column.readType(1).innermost();
    boolean asText = element.kind() != Kind.BINARY && element.kind() != Kind.JSON;
    return asText && !nullsInvalidValues && !table.hasOwnRules(column)
        ? ColumnType.of(Kind.STRING)
        : element;
  }

  ScalarText textOf(Column source, PgColumn column) {
    StockText text = new StockText(table.options(), reader);
    return column.type().kind() == Kind.ARRAY && source.kind() == Kind.ARRAY
        ? text.asArray(source)
        : text.whole(source);
  }
}
