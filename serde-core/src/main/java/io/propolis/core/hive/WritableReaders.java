package io.propolis.core.hive;

import io.propolis.core.hive.drift.TimeWritables;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Chooses the {@link WritableReader} of each type. */
public final class WritableReaders {
  private interface Filler<W> {
    void fill(W writable, ColumnVector vector, int row);
  }

  /** The readers of a list's or map's items by position. Only the first few reuse their objects. */
  private static final class Items {
    private static final int MAX_REUSING = 16;

    private final WritableReader[] reusing;
    private final WritableReader fresh;

    Items(ColumnType type, boolean reuse) {
      // Deeper down, their number would multiply.
      boolean shallow = type.children().stream().noneMatch(child -> child.kind().isNested());
      boolean collection = type.kind() == Kind.ARRAY || type.kind() == Kind.MAP;
      reusing = new WritableReader[reuse && shallow && !collection ? MAX_REUSING : 0];
      Arrays.setAll(reusing, position -> of(type, true));
      fresh = of(type, false);
    }

    WritableReader at(int position) {
      return position < reusing.length ? reusing[position] : fresh;
    }
  }

  private WritableReaders() {}

  /**
   * With {@code reuse}, a value is valid until the next call. No two values inside it share an
   * object, because Hive holds several at once.
   */
  public static WritableReader of(ColumnType type, boolean reuse) {
    switch (type.kind()) {
      case BOOLEAN:
        return filling(
            BooleanWritable::new, reuse, (out, vector, row) -> out.set(longAt(vector, row) != 0));
      case TINYINT:
        return filling(
            ByteWritable::new, reuse, (out, vector, row) -> out.set((byte) longAt(vector, row)));
      case SMALLINT:
        return filling(
            ShortWritable::new, reuse, (out, vector, row) -> out.set((short) longAt(vector, row)));
      case INT:
        return ints(reuse);
      case BIGINT:
        return longs(reuse);
      case FLOAT:
        return filling(
            FloatWritable::new,
            reuse,
            (out, vector, row) -> out.set((float) ((DoubleColumnVector) vector).vector[row]));
      case DOUBLE:
        return doubles(reuse);
      case DECIMAL:
        return (vector, row) -> {
          HiveDecimalWritable value = ((DecimalColumnVector) vector).vector[row];
          return reuse ? value : new HiveDecimalWritable(value);
        };
      case STRING:
        return strings(reuse);
      case VARCHAR:
        return filling(
            HiveVarcharWritable::new,
            reuse,
            (out, vector, row) -> copyText(out.getTextValue(), vector, row));
      case CHAR:
        return filling(
            HiveCharWritable::new,
            reuse,
            (out, vector, row) -> out.set(Vectors.stringAt(vector, row), type.size()));
      // Exactly as long as the value: some functions take the whole array.
      case BINARY:
        return (vector, row) -> new BytesWritable(Vectors.bytesAt(vector, row));
      case DATE:
        return dates(reuse);
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return (vector, row) ->
            TimeWritables.HOST.timestamp(
                type.kind(), Vectors.secondAt(vector, row), Vectors.nanoAt(vector, row));
      case ARRAY:
        return list(new Items(type.children().get(0), reuse));
      case MAP:
        return map(
            new Items(type.children().get(0), reuse), new Items(type.children().get(1), reuse));
      case STRUCT:
        return struct(children(type, reuse), reuse);
      case UNION:
        return union(children(type, reuse));
      default:
        return (vector, row) -> NullWritable.get();
    }
  }

  /** For the rarer types. The commonest have readers of their own, which saves them a call. */
  private static <W> WritableReader filling(Supplier<W> create, boolean reuse, Filler<W> filler) {
    W shared = create.get();
    return (vector, row) -> {
      W writable = reuse ? shared : create.get();
      filler.fill(writable, vector, row);
      return writable;
    };
  }

  private static WritableReader ints(boolean reuse) {
    IntWritable shared = new IntWritable();
    return (vector, row) -> {
      IntWritable out = reuse ? shared : new IntWritable();
      out.set((int) longAt(vector, row));
      return out;
    };
  }

  private static WritableReader longs(boolean reuse) {
    LongWritable shared = new LongWritable();
    return (vector, row) -> {
      LongWritable out = reuse ? shared : new LongWritable();
      out.set(longAt(vector, row));
      return out;
    };
  }

  private static WritableReader doubles(boolean reuse) {
    DoubleWritable shared = new DoubleWritable();
    return (vector, row) -> {
      DoubleWritable out = reuse ? shared : new DoubleWritable();
      out.set(((DoubleColumnVector) vector).vector[row]);
      return out;
    };
  }

  private static WritableReader dates(boolean reuse) {
    Object shared = TimeWritables.HOST.newDate();
    return (vector, row) ->
        TimeWritables.HOST.setDate(
            reuse ? shared : TimeWritables.HOST.newDate(), (int) longAt(vector, row));
  }

  private static WritableReader strings(boolean reuse) {
    Text shared = new Text();
    return (vector, row) -> {
      Text out = reuse ? shared : new Text();
      copyText(out, vector, row);
      return out;
    };
  }

  private static long longAt(ColumnVector vector, int row) {
    return ((LongColumnVector) vector).vector[row];
  }

  private static void copyText(Text text, ColumnVector vector, int row) {
    BytesColumnVector bytes = (BytesColumnVector) vector;
    text.set(bytes.vector[row], bytes.start[row], bytes.length[row]);
  }

  private static WritableReader[] children(ColumnType type, boolean reuse) {
    return type.children().stream().map(child -> of(child, reuse)).toArray(WritableReader[]::new);
  }

  private static WritableReader list(Items items) {
    return (vector, row) -> {
      ListColumnVector list = (ListColumnVector) vector;
      List<@Nullable Object> elements = new ArrayList<>((int) list.lengths[row]);
      for (int i = 0; i < list.lengths[row]; i++) {
        elements.add(items.at(i).readNullable(list.child, (int) list.offsets[row] + i));
      }
      return elements;
    };
  }

  private static WritableReader map(Items keys, Items values) {
    return (vector, row) -> {
      MapColumnVector map = (MapColumnVector) vector;
      EntryMap entries = new EntryMap((int) map.lengths[row]);
      for (int i = 0; i < map.lengths[row]; i++) {
        int slot = (int) map.offsets[row] + i;
        entries.append(
            keys.at(i).read(map.keys, slot), values.at(i).readNullable(map.values, slot));
      }
      return entries;
    };
  }

  private static WritableReader struct(WritableReader[] fields, boolean reuse) {
    List<@Nullable Object> shared = new ArrayList<>(Collections.nCopies(fields.length, null));
    return (vector, row) -> {
      List<@Nullable Object> values = reuse ? shared : new ArrayList<>(shared);
      for (int i = 0; i < fields.length; i++) {
        values.set(i, fields[i].readNullable(((StructColumnVector) vector).fields[i], row));
      }
      return values;
    };
  }

  private static WritableReader union(WritableReader[] branches) {
    return (vector, row) -> {
      UnionColumnVector union = (UnionColumnVector) vector;
      int tag = union.tags[row];
      return new StandardUnion((byte) tag, branches[tag].readNullable(union.fields[tag], row));
    };
  }
}
