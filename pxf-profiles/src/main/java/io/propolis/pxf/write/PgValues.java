package io.propolis.pxf.write;

import io.propolis.core.table.Table;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.RowEncoder;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.jspecify.annotations.Nullable;

/** Puts what the database sends for one column into a vector. */
final class PgValues {
  private final Column column;
  private final ValueSink sink;
  private final @Nullable PgValues elements;

  PgValues(Column column, Table table) {
    this.column = column;
    this.sink = ValueSink.of(column, table, Zone.UTC);
    this.elements = column.kind() == Kind.ARRAY ? new PgValues(column.child(0), table) : null;
  }

  /** Takes an item of {@link Wire.Reader#next}. */
  void put(@Nullable Object value, ColumnVector vector, int row) {
    if (value == null) {
      Vectors.setNull(vector, row);
    } else if (!(value instanceof String
        ? putText((String) value, vector, row)
        : putTyped(value, vector, row))) {
      String advice =
          column.kind().isTime()
              ? ". Dates must be in the years 1 to 9999, and the session's DateStyle must be ISO,"
                  + " as others are ambiguous"
              : "";
      throw RowEncoder.cannotWrite(
          column, Excerpt.of(value.toString()) + " does not fit " + column.type() + advice);
    }
  }

  private boolean putTyped(Object value, ColumnVector vector, int row) {
    if (value instanceof byte[]) {
      return sink.putBytes(vector, row, (byte[]) value, 0, ((byte[]) value).length);
    }
    if (value instanceof Boolean) {
      return sink.putBoolean(vector, row, (Boolean) value);
    }
    return value instanceof Long
        ? sink.putLong(vector, row, (Long) value)
        : sink.putDouble(vector, row, (Double) value);
  }

  private boolean putText(String text, ColumnVector vector, int row) {
    if (elements != null) {
      return putArray(text, elements, (ListColumnVector) vector, row);
    }
    if (column.kind() == Kind.BINARY) {
      return putTyped(bytea(text), vector, row);
    }
    return (column.kind() == Kind.BOOLEAN && text.matches("[tf]"))
        ? putTyped(text.equals("t"), vector, row)
        : sink.putText(vector, row, text);
  }

  /** Takes both of the forms that bytea_output chooses between. */
  private static byte[] bytea(String text) {
    ByteSink bytes = new ByteSink();
    boolean hex = text.startsWith("\\x");
    for (int at = hex ? 2 : 0; at < text.length(); ) {
      int length = hex || text.startsWith("\\\\", at) ? 2 : text.charAt(at) == '\\' ? 4 : 1;
      bytes.write(
          hex
              ? Integer.parseInt(text.substring(at, at + 2), 16)
              : length == 4
                  ? Integer.parseInt(text.substring(at + 1, at + 4), 8)
                  : text.charAt(at));
      at += length;
    }
    return bytes.toByteArray();
  }

  private boolean putArray(String text, PgValues element, ListColumnVector list, int row) {
    if (!text.startsWith("{") || text.startsWith("{{")) {
      throw RowEncoder.cannotWrite(
          column,
          Excerpt.of(text)
              + " has several dimensions, or does not start at index 1. Convert it with"
              + " array_to_json");
    }
    int first = list.childCount;
    for (int at = 1; at < text.length() - 1; at++) {
      boolean quoted = text.charAt(at) == '"';
      StringBuilder item = new StringBuilder();
      for (at += quoted ? 1 : 0;
          quoted ? text.charAt(at) != '"' : text.charAt(at) != ',' && text.charAt(at) != '}';
          at++) {
        item.append(text.charAt(text.charAt(at) == '\\' ? ++at : at));
      }
      at += quoted ? 1 : 0;
      element.put(
          !quoted && "NULL".contentEquals(item) ? null : item.toString(),
          list.child,
          Vectors.addElement(list));
    }
    Vectors.closeChildren(list, row, first);
    return true;
  }
}
