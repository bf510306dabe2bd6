package io.propolis.pxf.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.io.SerializedString;
import io.propolis.core.text.ByteSink;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.TimeText;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.ScalarText;
import io.propolis.pxf.table.LocationOptions;
import io.propolis.pxf.wire.Cell;
import io.propolis.pxf.wire.PgText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;

/**
 * The text that the stock profiles make of typed values. That of arrays, maps and records is not
 * JSON.
 */
final class StockText {
  private static final DateTimeFormatter OFFSET =
      new DateTimeFormatterBuilder().appendOffset("+HH:mm", "Z").toFormatter(Locale.ROOT);

  private final Stock.Reader reader;
  private final boolean hive;
  private final String between;
  private final String afterMapKey;
  private final String afterFieldName;

  StockText(LocationOptions options, Stock.Reader reader) {
    this.hive = reader == Stock.Reader.HIVE || reader == Stock.Reader.HIVE_AVRO;
    this.reader = reader;
    this.between = options.get("COLLECTION_DELIM", ",");
    this.afterMapKey = options.get("MAPKEY_DELIM", ":");
    this.afterFieldName = hive ? afterMapKey : options.get("RECORDKEY_DELIM", ":");
  }

  /** For a column's value, which is not null. */
  ScalarText whole(Column column) {
    return column.kind().isNested() ? nested(column) : scalar(column);
  }

  /** For an Avro array in an array column. Only strings and bytes are protected. */
  ScalarText asArray(Column array) {
    Column element = array.child(0);
    ScalarText text;
    if (element.kind().isText() || element.kind() == Kind.BINARY) {
      text = viaBytes(PgText.ofElement(element.type()));
    } else {
      text = element.kind() == Kind.ARRAY ? orNull(asArray(element), "null") : inner(element);
    }
    return elements(text, "{", "}");
  }

  private ScalarText inner(Column column) {
    ScalarText value = whole(column);
    if (column.kind() == Kind.BINARY) {
      return orNull(StockText::octal, "");
    }
    if (!hive || !column.kind().isText()) {
      return orNull(value, "null");
    }
    return column.kind() == Kind.STRING
        ? orNull((vector, row) -> quote(value.of(vector, row)), "null")
        : orNull((vector, row) -> '"' + value.of(vector, row) + '"', "\"null\"");
  }

  private static ScalarText viaBytes(PgText text) {
    return (vector, row) -> {
      ByteSink out = new ByteSink();
      text.write(vector, row, out);
      return out.text();
    };
  }

  private static ScalarText orNull(ScalarText value, String forNull) {
    return (vector, row) -> vector.isNull[row] ? forNull : value.of(vector, row);
  }

  private ScalarText scalar(Column column) {
    ScalarText plain = ScalarText.forColumn(column, HostClock.WALL_CLOCK);
    switch (column.kind()) {
      case BINARY:
        return viaBytes(PgText.of(column.type()));
      case FLOAT:
        return (vector, row) -> Float.toString((float) ((DoubleColumnVector) vector).vector[row]);
      case DOUBLE:
        return (vector, row) -> Double.toString(((DoubleColumnVector) vector).vector[row]);
      case DECIMAL:
        return (vector, row) -> decimal(Vectors.decimalAt(vector, row, column.type().scale()));
      case CHAR:
        return (vector, row) -> {
          String text = plain.of(vector, row);
          int missing = hive ? column.type().size() - text.codePointCount(0, text.length()) : 0;
          return text + String.join("", Collections.nCopies(missing, " "));
        };
      case TIME:
        return (vector, row) -> LocalTime.parse(plain.of(vector, row)).toString();
      case TIMESTAMP:
        return (vector, row) ->
            plain.of(vector, row) + (hive && Vectors.nanoAt(vector, row) == 0 ? ".0" : "");
      case TIMESTAMPTZ:
        return StockText::inAgentsZone;
      default:
        return plain;
    }
  }

  private String decimal(BigDecimal value) {
    BigDecimal shortest = value.stripTrailingZeros();
    return (hive ? shortest.setScale(Math.max(0, shortest.scale())) : value).toString();
  }

  private static String octal(ColumnVector vector, int row) {
    StringBuilder octal = new StringBuilder();
    for (byte b : Vectors.bytesAt(vector, row)) {
      octal.append(String.format("\\\\%03o", b & 0xff));
    }
    return octal.toString();
  }

  private static String inAgentsZone(ColumnVector vector, int row) {
    long instant = Vectors.secondAt(vector, row);
    ZoneOffset offset = ZoneId.systemDefault().getRules().getOffset(Instant.ofEpochSecond(instant));
    return TimeText.wallClock(instant + offset.getTotalSeconds(), Vectors.nanoAt(vector, row), ' ')
        + OFFSET.format(offset);
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : new SerializedString(text).asQuotedChars()) {
      quoted.append(c < 0x80 ? String.valueOf(c) : String.format("\\u%04X", (int) c));
    }
    return quoted.append('"').toString();
  }

  private ScalarText nested(Column column) {
    ScalarText[] children = column.children().stream().map(this::inner).toArray(ScalarText[]::new);
    switch (column.kind()) {
      case ARRAY:
        return elements(children[0], "[", "]");
      case MAP:
        return map(column, children[0], children[1]);
      case STRUCT:
        return (vector, row) ->
            column.children().stream()
                .map(
                    field ->
                        (hive ? '"' + field.name() + '"' : field.name())
                            + afterFieldName
                            + children[field.index()].of(
                                ((StructColumnVector) vector).fields[field.index()], row))
                .collect(joining(between, "{", "}"));
      default:
        return (vector, row) -> {
          UnionColumnVector union = (UnionColumnVector) vector;
          String value = children[union.tags[row]].of(union.fields[union.tags[row]], row);
          return hive ? "[" + value + "]" : value;
        };
    }
  }

  private ScalarText elements(ScalarText element, String open, String close) {
    return (vector, row) ->
        slots(vector, row).stream()
            .map(slot -> element.of(((ListColumnVector) vector).child, slot))
            .collect(joining(between, open, close));
  }

  private ScalarText map(Column column, ScalarText key, ScalarText value) {
    Cell noKey = Cell.of(column.child(0).type(), 1);
    Cell noValue = Cell.of(column.child(1).type(), 1);
    // HiveResolver prints an empty map as one with an entry of nulls.
    String empty =
        "{"
            + (hive ? key.of(noKey.vector, 0) + afterMapKey + value.of(noValue.vector, 0) : "")
            + "}";
    return (vector, row) -> {
      MapColumnVector map = (MapColumnVector) vector;
      List<Integer> slots = MapOrder.of(reader, map, slots(map, row));
      return slots.isEmpty()
          ? empty
          : slots.stream()
              .map(slot -> key.of(map.keys, slot) + afterMapKey + value.of(map.values, slot))
              .collect(joining(between, "{", "}"));
    };
  }

  private static List<Integer> slots(ColumnVector vector, int row) {
    MultiValuedColumnVector parent = (MultiValuedColumnVector) vector;
    return IntStream.range(
            (int) parent.offsets[row], (int) (parent.offsets[row] + parent.lengths[row]))
        .boxed()
        .collect(toList());
  }
}
