package io.propolis.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Operations on column vectors, through only the members that every host's version of them has.
 *
 * <p>Decoders keep vectors dense: every slot up to the last is written or nulled, and the children
 * of a list or map lie in the order of their parents with no gaps. {@link #rewind} relies on it.
 */
public final class Vectors {
  private Vectors() {}

  public static ColumnVector create(ColumnType type, int size) {
    switch (type.kind()) {
      case FLOAT:
      case DOUBLE:
        return new DoubleColumnVector(size);
      case DECIMAL:
        return new DecimalColumnVector(size, type.size(), type.scale());
      case STRING:
      case VARCHAR:
      case CHAR:
      case BINARY:
      case TIME:
      case UUID:
      case NUMERIC:
      case JSON:
      case SESSION_TIME:
        return new BytesColumnVector(size);
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return new TimestampColumnVector(size);
      case ARRAY:
        return new ListColumnVector(size, create(type.children().get(0), size));
      case MAP:
        return new MapColumnVector(
            size, create(type.children().get(0), size), create(type.children().get(1), size));
      case STRUCT:
        return new StructColumnVector(size, createChildren(type, size));
      case UNION:
        return new UnionColumnVector(size, createChildren(type, size));
      default:
        return new LongColumnVector(size);
    }
  }

  /**
   * As {@link #create}, but a decimal that fits a long is held as one, for callers other than Hive.
   */
  public static ColumnVector createCompact(ColumnType type, int size) {
    return (type.kind() == Kind.DECIMAL && type.size() <= ColumnType.MAX_COMPACT_PRECISION)
        ? new LongColumnVector(size)
        : create(type, size);
  }

  public static ColumnVector[] createCompactChildren(ColumnType type, int size) {
    return type.children().stream()
        .map(child -> createCompact(child, size))
        .toArray(ColumnVector[]::new);
  }

  public static ColumnVector[] createChildren(ColumnType type, int size) {
    return type.children().stream().map(child -> create(child, size)).toArray(ColumnVector[]::new);
  }

  /** Nulls a slot, and the same slot of a struct's fields or a union's branches. */
  public static void setNull(ColumnVector vector, int row) {
    vector.isNull[row] = true;
    vector.noNulls = false;
    if (vector instanceof MultiValuedColumnVector) {
      MultiValuedColumnVector parent = (MultiValuedColumnVector) vector;
      parent.offsets[row] = parent.childCount;
      parent.lengths[row] = 0;
    } else if (vector instanceof StructColumnVector) {
      setNull(((StructColumnVector) vector).fields, row);
    } else if (vector instanceof UnionColumnVector) {
      ((UnionColumnVector) vector).tags[row] = 0;
      setNull(((UnionColumnVector) vector).fields, row);
    }
  }

  /** Passes over the columns that a query does not read, which have no vector. */
  public static void setNull(@Nullable ColumnVector[] vectors, int row) {
    for (ColumnVector vector : vectors) {
      if (vector != null) {
        setNull(vector, row);
      }
    }
  }

  public static void setLong(ColumnVector vector, int row, long value) {
    ((LongColumnVector) vector).vector[row] = value;
    vector.isNull[row] = false;
  }

  public static byte[] bytesAt(ColumnVector vector, int row) {
    BytesColumnVector bytes = (BytesColumnVector) vector;
    return Arrays.copyOfRange(
        bytes.vector[row], bytes.start[row], bytes.start[row] + bytes.length[row]);
  }

  public static String stringAt(ColumnVector vector, int row) {
    BytesColumnVector text = (BytesColumnVector) vector;
    return new String(text.vector[row], text.start[row], text.length[row], UTF_8);
  }

  public static void setTime(ColumnVector vector, int row, long second, int nano) {
    TimestampColumnVector times = (TimestampColumnVector) vector;
    times.time[row] = second * 1000 + nano / 1_000_000;
    times.nanos[row] = nano;
    times.isNull[row] = false;
  }

  public static long secondAt(ColumnVector vector, int row) {
    return Math.floorDiv(((TimestampColumnVector) vector).time[row], 1000L);
  }

  public static int nanoAt(ColumnVector vector, int row) {
    return ((TimestampColumnVector) vector).nanos[row];
  }

  /** The value of a decimal in either kind of vector, at the column's scale. */
  public static BigDecimal decimalAt(ColumnVector vector, int row, int scale) {
    if (vector instanceof LongColumnVector) {
      return BigDecimal.valueOf(((LongColumnVector) vector).vector[row], scale);
    }
    return ((DecimalColumnVector) vector)
        .vector[row]
        .getHiveDecimal()
        .bigDecimalValue()
        .setScale(scale, RoundingMode.HALF_UP);
  }

  /** Selects a branch of a union, for the caller to write, and nulls the others. */
  public static ColumnVector selectBranch(ColumnVector vector, int row, int tag) {
    UnionColumnVector union = (UnionColumnVector) vector;
    setNull(union.fields, row);
    union.tags[row] = tag;
    union.isNull[row] = false;
    return union.fields[tag];
  }

  /** Makes a list or map hold the children from {@code first} up to its child count. */
  public static void closeChildren(MultiValuedColumnVector parent, int row, int first) {
    parent.offsets[row] = first;
    parent.lengths[row] = (long) parent.childCount - first;
    parent.isNull[row] = false;
  }

  /** Gives the slot of one more element. */
  public static int addElement(ListColumnVector list) {
    ensureSlot(list.child, list.childCount);
    return list.childCount++;
  }

  /** Gives the slot of one more key and value. */
  public static int addEntry(MapColumnVector map) {
    ensureSlot(map.keys, map.childCount);
    ensureSlot(map.values, map.childCount);
    return map.childCount++;
  }

  private static void ensureSlot(ColumnVector vector, int slot) {
    if (slot >= vector.isNull.length) {
      vector.ensureSize(slot + Math.max(slot / 2, 16), true);
    }
  }

  /** Forgets the children of all slots from {@code row} on, so that they can be written again. */
  public static void rewind(ColumnVector vector, int row) {
    if (vector instanceof MultiValuedColumnVector) {
      MultiValuedColumnVector parent = (MultiValuedColumnVector) vector;
      // A repeating vector is an unread struct field, and has no children.
      parent.childCount =
          row == 0 || parent.isRepeating
              ? 0
              : (int) (parent.offsets[row - 1] + parent.lengths[row - 1]);
      if (parent instanceof ListColumnVector) {
        rewind(((ListColumnVector) parent).child, parent.childCount);
      } else {
        rewind(((MapColumnVector) parent).keys, parent.childCount);
        rewind(((MapColumnVector) parent).values, parent.childCount);
      }
    } else if (vector instanceof StructColumnVector) {
      rewind(((StructColumnVector) vector).fields, row);
    } else if (vector instanceof UnionColumnVector) {
      rewind(((UnionColumnVector) vector).fields, row);
    }
  }

  public static void rewind(@Nullable ColumnVector[] vectors, int row) {
    for (ColumnVector vector : vectors) {
      if (vector != null) {
        rewind(vector, row);
      }
    }
  }

  /** The lists and maps at any depth, for {@link #rewindAll}. */
  public static MultiValuedColumnVector[] parentsIn(@Nullable ColumnVector[] vectors) {
    return Arrays.stream(vectors)
        .filter(Objects::nonNull)
        .flatMap(Vectors::parents)
        .toArray(MultiValuedColumnVector[]::new);
  }

  private static Stream<ColumnVector> parents(ColumnVector vector) {
    Stream<ColumnVector> inner = Arrays.stream(children(vector)).flatMap(Vectors::parents);
    return vector instanceof MultiValuedColumnVector
        ? Stream.concat(Stream.of(vector), inner)
        : inner;
  }

  public static ColumnVector[] children(ColumnVector vector) {
    if (vector instanceof ListColumnVector) {
      return new ColumnVector[] {((ListColumnVector) vector).child};
    }
    if (vector instanceof MapColumnVector) {
      return new ColumnVector[] {
        ((MapColumnVector) vector).keys, ((MapColumnVector) vector).values
      };
    }
    if (vector instanceof StructColumnVector) {
      return ((StructColumnVector) vector).fields;
    }
    return vector instanceof UnionColumnVector
        ? ((UnionColumnVector) vector).fields
        : new ColumnVector[0];
  }

  /** As {@link #rewind} to slot 0, for readers that do it for every row. */
  public static void rewindAll(MultiValuedColumnVector[] parents) {
    for (MultiValuedColumnVector parent : parents) {
      parent.childCount = 0;
    }
  }

  /**
   * Gives the slots from one to another copies of the bytes that they refer to, and counts those
   * bytes.
   */
  public static long ownBytes(ColumnVector vector, int from, int to) {
    long count = 0;
    if (vector instanceof BytesColumnVector) {
      for (int slot = from; slot < to; slot++) {
        if (!vector.isNull[slot]) {
          byte[] copy = bytesAt(vector, slot);
          ((BytesColumnVector) vector).setRef(slot, copy, 0, copy.length);
          count += copy.length;
        }
      }
    } else if (from < to && vector instanceof MultiValuedColumnVector) {
      MultiValuedColumnVector parent = (MultiValuedColumnVector) vector;
      for (ColumnVector child : children(vector)) {
        count +=
            ownBytes(
                child,
                (int) parent.offsets[from],
                (int) (parent.offsets[to - 1] + parent.lengths[to - 1]));
      }
    } else {
      for (ColumnVector child : children(vector)) {
        count += ownBytes(child, from, to);
      }
    }
    return count + (long) Long.BYTES * (to - from);
  }

  /** Nulls a slot that may be partly written. */
  public static void discard(ColumnVector vector, int row) {
    rewind(vector, row);
    setNull(vector, row);
  }
}
