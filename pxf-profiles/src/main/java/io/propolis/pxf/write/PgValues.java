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
import java.math.BigDecimal;
import java.math.MathContext;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.jspecify.annotations.Nullable;

/** Puts what the database sends for one column into a vector. */
final class PgValues {
  private static final int FLOAT_DIGITS = 9;
  private static final int DOUBLE_DIGITS = 17;

  private final Column column;
  private final ValueSink sink;
  private final char delimiter;
  private final boolean shortFloats;
  private final @Nullable PgValues elements;

  /**
   * Takes what stands between elements, and whether floats may have fewer digits than show that
   * they are exact.
   */
  PgValues(Column column, Table table, char delimiter, boolean shortFloats) {
    this.column = column;
    this.delimiter = delimiter;
    this.shortFloats = shortFloats;
    this.sink = ValueSink.of(column, table, Zone.UTC);
    this.elements =
        column.kind() == Kind.ARRAY
            ? new PgValues(column.child(0), table, delimiter, shortFloats)
            : null;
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
    if ((column.kind() == Kind.FLOAT || column.kind() == Kind.DOUBLE)
        && !shortFloats
        && !hasAllDigits(text)) {
      throw RowEncoder.cannotWrite(
          column,
          "the database has sent "
              + Excerpt.of(text)
              + " with too few digits, and may have rounded it. SET extra_float_digits=3. On"
              + " Greenplum 7, which does not round, or to store such values, set"
              + " SHORT_FLOATS=true");
    }
    return (column.kind() == Kind.BOOLEAN && text.matches("[tf]"))
        ? putTyped(text.equals("t"), vector, row)
        : sink.putText(vector, row, text);
  }

  /** Whether it is what the database prints when it is told to lose nothing. */
  private boolean hasAllDigits(String text) {
    boolean single = column.kind() == Kind.FLOAT;
    if (!text.matches("-?[0-9]+(\\.[0-9]+)?(e[-+][0-9]{1,3})?")) {
      return true;
    }
    BigDecimal sent = new BigDecimal(text);
    double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
    int needed = single ? FLOAT_DIGITS : DOUBLE_DIGITS;
    return sent.precision() >= needed
        || (!Double.isInfinite(value)
            && new BigDecimal(value).round(new MathContext(needed)).compareTo(sent) == 0);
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
    if (!text.startsWith("{")
        || (!text.equals("{}") && text.startsWith("{{") != (element.elements != null))) {
      throw RowEncoder.cannotWrite(
          column,
          Excerpt.of(text)
              + " does not start at index 1, or has several dimensions that no SCHEMA matches."
              + " Convert it with array_to_json");
    }
    int first = list.childCount;
    for (int start = 1; start < text.length() - 1; ) {
      int end = endOfElement(text, start);
      String item = text.substring(start, end);
      element.put(
          item.equals("NULL") ? null : item.startsWith("\"") ? unquote(item) : item,
          list.child,
          Vectors.addElement(list));
      start = end + 1;
    }
    Vectors.closeChildren(list, row, first);
    return true;
  }

  private int endOfElement(String array, int start) {
    boolean quoted = false;
    int depth = 0;
    for (int at = start; ; at++) {
      char next = array.charAt(at);
      if (next == '\\') {
        at++;
      } else if (next == '"') {
        quoted = !quoted;
      } else if (!quoted && depth == 0 && (next == delimiter || next == '}')) {
        return at;
      } else if (!quoted) {
        depth += next == '{' ? 1 : next == '}' ? -1 : 0;
      }
    }
  }

  private static String unquote(String item) {
    StringBuilder value = new StringBuilder();
    for (int at = 1; at < item.length() - 1; at++) {
      value.append(item.charAt(item.charAt(at) == '\\' ? ++at : at));
    }
    return value.toString();
  }
}
