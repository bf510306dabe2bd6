package io.propolis.pxf.read;

import io.propolis.core.scan.Faults;
import io.propolis.core.scan.TableScan;
import io.propolis.core.table.Table;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.JsonStyle;
import io.propolis.core.write.ScalarText;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Converts values of one type into another under the value rules, for sources that have types of
 * their own.
 */
final class Converters {
  /** Gives false for a value that does not fit. */
  interface Converter {
    boolean convert(ColumnVector from, int fromRow, ColumnVector to, int toRow);
  }

  private final Table table;
  private final Column column;
  private final HostClock clock;
  private final List<ValueSink> sinks = new ArrayList<>();
  private final @Nullable StockText stockText;

  /** Nested values become text as JSON, unless there is a stock style for them. */
  Converters(Table table, Column target, HostClock sourceClock, @Nullable StockText stockText) {
    this.table = table;
    this.column = target;
    this.clock = sourceClock;
    this.stockText = stockText;
  }

  ValueSink sinkOf(ColumnType type) {
    ValueSink sink =
        ValueSink.of(type, table.timeFormats(column), table.clock(), table.timeZoneOr(Zone.UTC));
    sinks.add(sink);
    return sink;
  }

  /** Fails if the last value that did not fit was a number with no unit. */
  void requireUnit(String place, String value) {
    for (ValueSink sink : sinks) {
      Faults faults = new Faults();
      faults.refused(column, 0, value, sink.takeMissingUnit());
      if (faults.get(0).needsUnit()) {
        throw TableScan.missingUnit(place, faults.get(0));
      }
    }
  }

  Converter of(Column source, ColumnType target) {
    Converter value = ofValue(source, target);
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
    if (source.kind() == Kind.UNION && (stockText == null || !target.kind().isText())) {
      Converter[] branches =
          source.children().stream().map(branch -> of(branch, target)).toArray(Converter[]::new);
      return (from, fromRow, to, toRow) -> {
        UnionColumnVector union = (UnionColumnVector) from;
        return branches[union.tags[fromRow]].convert(
            union.fields[union.tags[fromRow]], fromRow, to, toRow);
      };
    }
    ValueSink sink = sinkOf(target);
    if (source.kind().isNested() && stockText != null && target.kind().isText()) {
      return viaText(stockText.of(source, clock), sink);
    }
    if (source.kind().isNested() || (target.kind() == Kind.JSON && !source.kind().isText())) {
      return target.kind().holdsJson()
          ? viaText(ScalarText.asJson(source, clock, JsonStyle.PLAIN), sink)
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

  private static Converter viaText(ScalarText text, ValueSink sink) {
    return (from, fromRow, to, toRow) -> sink.putText(to, toRow, text.of(from, fromRow));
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
            sink.putDate(to, toRow, ScalarText.isoDayAt(source, clock, from, fromRow));
      case TIMESTAMP:
        return target.kind().isText()
            ? viaText(ScalarText.forColumn(source, clock), sink)
            : (from, fromRow, to, toRow) ->
                sink.putWallClock(
                    to,
                    toRow,
                    ScalarText.wallClockAt(source, clock, from, fromRow),
                    Vectors.nanoAt(from, fromRow));
      default:
        return viaText(ScalarText.forColumn(source, clock), sink);
    }
  }
}
