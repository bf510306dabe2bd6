package io.propolis.core.cast;

import static io.propolis.core.time.HostClock.WALL_CLOCK;

import io.propolis.core.scan.RecordCursor;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.value.Refusal;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.JsonStyle;
import io.propolis.core.write.ScalarText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;

/** Converts values that already have a type into one column of another, under the value rules. */
public final class Casts {
  /** Gives false for a value that does not fit. */
  public interface Converter {
    boolean convert(ColumnVector from, int fromRow, ColumnVector to, int toRow);
  }

  private final Table table;
  private final Column column;

  private final List<ValueSink> sinks = new ArrayList<>();

  /**
   * Takes the column to fill. The sources' times are wall clocks, and nested values become text as
   * JSON.
   */
  public Casts(Table table, Column column) {
    this.table = table;
    this.column = column;
  }

  public ValueSink sinkOf(ColumnType type) {
    ValueSink sink = ValueSink.of(type, column, table, table.timeZoneOr(Zone.UTC));
    sinks.add(sink);
    return sink;
  }

  /** Notes that a value, which a converter has just refused, is invalid in a place. */
  void blame(Column place, ScalarText shown, ColumnVector from, int row, RecordCursor cursor) {
    Refusal refusal =
        sinks.stream()
            .map(ValueSink::takeRefusal)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    String value = Excerpt.of(shown.of(from, row));
    if (refusal == null) {
      cursor
          .faults()
          .invalid(place, cursor.recordPosition(), value, "does not fit " + column.type());
    } else {
      cursor.faults().refused(place, cursor.recordPosition(), value, refusal);
    }
  }

  public Converter of(Column source, ColumnType target) {
    return orNull(ofValue(source, target));
  }

  /** Converts what a value prints as. */
  public Converter viaText(ScalarText text, ColumnType target) {
    return orNull(viaText(text, sinkOf(target)));
  }

  private static Converter viaText(ScalarText text, ValueSink sink) {
    return (from, fromRow, to, toRow) -> sink.putText(to, toRow, text.of(from, fromRow));
  }

  private static Converter orNull(Converter value) {
    return (from, fromRow, to, toRow) -> {
      if (from.isNull[fromRow]) {
        Vectors.setNull(to, toRow);
        return true;
      }
      return value.convert(from, fromRow, to, toRow);
    };
  }

  private Converter ofValue(Column source, ColumnType target) {
    if (source.kind() == Kind.ARRAY && target.kind() == Kind.ARRAY) {
      return elements(of(source.child(0), target.children().get(0)));
    }
    if (source.kind() == Kind.UNION) {
      Converter[] branches =
          source.children().stream().map(branch -> of(branch, target)).toArray(Converter[]::new);
      return (from, fromRow, to, toRow) -> {
        UnionColumnVector union = (UnionColumnVector) from;
        return branches[union.tags[fromRow]].convert(
            union.fields[union.tags[fromRow]], fromRow, to, toRow);
      };
    }
    ValueSink sink = sinkOf(target);

    if (source.kind().isNested() || (target.kind() == Kind.JSON && !source.kind().isText())) {
      return target.kind().holdsJson()
          ? viaText(ScalarText.asJson(source, WALL_CLOCK, JsonStyle.PLAIN), sink)
          : (from, fromRow, to, toRow) -> false;
    }
    return scalar(source, target, sink);
  }

  private static Converter elements(Converter element) {
    return (from, fromRow, to, toRow) -> {
      ListColumnVector source = (ListColumnVector) from;
      ListColumnVector list = (ListColumnVector) to;
      int first = list.childCount;
      for (int i = 0; i < source.lengths[fromRow]; i++) {
        if (!element.convert(
            source.child,
            (int) source.offsets[fromRow] + i,
            list.child,
            Vectors.addElement(list))) {
          return false;
        }
      }
      Vectors.closeChildren(list, toRow, first);
      return true;
    };
  }

  private Converter scalar(Column source, ColumnType target, ValueSink sink) {
    Kind kind = source.kind();
    if (kind.isInteger()) {
      return (from, fromRow, to, toRow) ->
          sink.putLong(to, toRow, ((LongColumnVector) from).vector[fromRow]);
    }
    if (kind.isText() || kind == Kind.BINARY) {
      return (from, fromRow, to, toRow) -> {
        BytesColumnVector value = (BytesColumnVector) from;
        byte[] bytes = value.vector[fromRow];
        int start = value.start[fromRow];
        int length = value.length[fromRow];
        return (kind == Kind.BINARY || !Utf8.isValid(bytes, start, length))
            ? sink.putBytes(to, toRow, bytes, start, length)
            : sink.putText(to, toRow, bytes, start, length);
      };
    }
    switch (kind) {
      case BOOLEAN:
        return (from, fromRow, to, toRow) ->
            sink.putBoolean(to, toRow, ((LongColumnVector) from).vector[fromRow] != 0);
      case FLOAT:
        return (from, fromRow, to, toRow) ->
            sink.putFloat(to, toRow, (float) ((DoubleColumnVector) from).vector[fromRow]);
      case DOUBLE:
        return (from, fromRow, to, toRow) ->
            sink.putDouble(to, toRow, ((DoubleColumnVector) from).vector[fromRow]);
      case DECIMAL:
        return (from, fromRow, to, toRow) ->
            sink.putDecimal(to, toRow, Vectors.decimalAt(from, fromRow, source.type().scale()));
      case DATE:
        return (from, fromRow, to, toRow) ->
            sink.putDate(to, toRow, ScalarText.isoDayAt(source, WALL_CLOCK, from, fromRow));
      case TIMESTAMP:
        return target.kind().isText()
            ? viaText(ScalarText.forColumn(source, WALL_CLOCK), sink)
            : (from, fromRow, to, toRow) ->
                sink.putWallClock(
                    to,
                    toRow,
                    ScalarText.wallClockAt(source, WALL_CLOCK, from, fromRow),
                    Vectors.nanoAt(from, fromRow));
      default:
        return viaText(ScalarText.forColumn(source, WALL_CLOCK), sink);
    }
  }
}
