package io.propolis.pxf.read;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.SerializedString;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.ScalarText;
import io.propolis.pxf.table.LocationOptions;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;

/** The delimited text that the stock profiles make of arrays, maps and records. It is not JSON. */
public final class StockText {
  private final boolean hive;
  private final String between;
  private final String afterMapKey;
  private final String afterFieldName;

  public StockText(LocationOptions options, boolean hive) {
    this.hive = hive;
    this.between = options.get("COLLECTION_DELIM", ",");
    this.afterMapKey = options.get("MAPKEY_DELIM", ":");
    this.afterFieldName = hive ? afterMapKey : options.get("RECORDKEY_DELIM", ":");
  }

  ScalarText of(Column column, HostClock clock) {
    ScalarText value = column.kind().isNested() ? nested(column, clock) : scalar(column, clock);
    return (vector, row) -> vector.isNull[row] ? "null" : value.of(vector, row);
  }

  private ScalarText scalar(Column column, HostClock clock) {
    ScalarText plain = ScalarText.forColumn(column, clock);
    if (column.kind() == Kind.BINARY) {
      return (vector, row) -> {
        StringBuilder octal = new StringBuilder();
        for (byte b : Vectors.bytesAt(vector, row)) {
          octal.append(String.format("\\\\%03o", b & 0xff));
        }
        return octal.toString();
      };
    }
    if (!hive) {
      return plain;
    }
    switch (column.kind()) {
      case STRING:
        return (vector, row) -> quote(plain.of(vector, row));
      case CHAR:
      case VARCHAR:
        return (vector, row) -> '"' + plain.of(vector, row) + '"';
      case DECIMAL:
        return (vector, row) ->
            new BigDecimal(plain.of(vector, row)).stripTrailingZeros().toPlainString();
      case TIMESTAMP:
        return (vector, row) ->
            plain.of(vector, row) + (Vectors.nanoAt(vector, row) == 0 ? ".0" : "");
      default:
        return plain;
    }
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : new SerializedString(text).asQuotedChars()) {
      quoted.append(c < 0x80 ? String.valueOf(c) : String.format("\\u%04X", (int) c));
    }
    return quoted.append('"').toString();
  }

  private ScalarText nested(Column column, HostClock clock) {
    ScalarText[] children =
        column.children().stream().map(child -> of(child, clock)).toArray(ScalarText[]::new);
    switch (column.kind()) {
      case ARRAY:
        return (vector, row) ->
            slots(vector, row)
                .mapToObj(slot -> children[0].of(((ListColumnVector) vector).child, slot))
                .collect(joining(between, "[", "]"));
      case MAP:
        return (vector, row) ->
            slots(vector, row)
                .mapToObj(
                    slot ->
                        children[0].of(((MapColumnVector) vector).keys, slot)
                            + afterMapKey
                            + children[1].of(((MapColumnVector) vector).values, slot))
                .collect(joining(between, "{", "}"));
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

  private static IntStream slots(ColumnVector vector, int row) {
    MultiValuedColumnVector parent = (MultiValuedColumnVector) vector;
    return IntStream.range(
        (int) parent.offsets[row], (int) (parent.offsets[row] + parent.lengths[row]));
  }
}
