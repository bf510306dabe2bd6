package io.propolis.spark.read;

import static java.util.Objects.requireNonNull;

import io.propolis.core.time.EpochUnit;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.spark.table.SparkTypes;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One of the scan's vectors as Spark's. It copies nothing, and is one class so that calls inline.
 */
final class SparkVector extends org.apache.spark.sql.vectorized.ColumnVector {
  private final ColumnVector values;
  private final IntSupplier size;
  private final org.apache.spark.sql.vectorized.ColumnVector[] children;

  /** Spark's type may have only some of the place's fields. */
  SparkVector(DataType sparkType, Column place, ColumnVector values, IntSupplier size) {
    super(sparkType);
    this.values = values;
    this.size = size;
    DataType stored = SparkTypes.stored(sparkType);
    if (place.kind() == Kind.JSON) {
      children = VariantPart.of(values);
      return;
    }
    List<DataType> types = SparkTypes.children(stored);
    IntSupplier childSize =
        values instanceof MultiValuedColumnVector
            ? () -> ((MultiValuedColumnVector) values).childCount
            : size;
    children = new org.apache.spark.sql.vectorized.ColumnVector[types.size()];
    for (int i = 0; i < children.length; i++) {
      StructField field = stored instanceof StructType ? ((StructType) stored).fields()[i] : null;
      Column child =
          field == null ? place.child(i) : requireNonNull(SparkTypes.field(place, field.name()));
      children[i] =
          new SparkVector(
              field == null ? types.get(i) : field.dataType(),
              child,
              Vectors.children(values)[child.index()],
              childSize);
    }
  }

  @Override
  public boolean hasNull() {
    return !values.noNulls;
  }

  @Override
  public int numNulls() {
    return (int) IntStream.range(0, size.getAsInt()).filter(this::isNullAt).count();
  }

  @Override
  public boolean isNullAt(int row) {
    return values.isNull[row];
  }

  @Override
  public boolean getBoolean(int row) {
    return getLong(row) != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) getLong(row);
  }

  @Override
  public short getShort(int row) {
    return (short) getLong(row);
  }

  @Override
  public int getInt(int row) {
    return (int) getLong(row);
  }

  @Override
  public long getLong(int row) {
    return values instanceof LongColumnVector
        ? ((LongColumnVector) values).vector[row]
        : EpochUnit.MICROS.count(Vectors.secondAt(values, row), Vectors.nanoAt(values, row));
  }

  @Override
  public float getFloat(int row) {
    return (float) getDouble(row);
  }

  @Override
  public double getDouble(int row) {
    return ((DoubleColumnVector) values).vector[row];
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    if (values instanceof LongColumnVector) {
      return Decimal.createUnsafe(getLong(row), precision, scale);
    }
    return precision <= ColumnType.MAX_COMPACT_PRECISION
        ? Decimal.createUnsafe(
            ((DecimalColumnVector) values).vector[row].serialize64(scale), precision, scale)
        : Decimal.apply(Vectors.decimalAt(values, row, scale), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    BytesColumnVector text = (BytesColumnVector) values;
    return isNullAt(row)
        ? null
        : UTF8String.fromBytes(text.vector[row], text.start[row], text.length[row]);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return isNullAt(row) ? null : Vectors.bytesAt(values, row);
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    MultiValuedColumnVector list = (MultiValuedColumnVector) values;
    return isNullAt(row)
        ? null
        : new ColumnarArray(children[0], (int) list.offsets[row], (int) list.lengths[row]);
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    MultiValuedColumnVector map = (MultiValuedColumnVector) values;
    return isNullAt(row)
        ? null
        : new ColumnarMap(children[0], children[1], (int) map.offsets[row], (int) map.lengths[row]);
  }

  @Override
  public org.apache.spark.sql.vectorized.ColumnVector getChild(int ordinal) {
    return children[ordinal];
  }

  @Override
  public void close() {}
}
