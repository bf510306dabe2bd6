package io.propolis.core.value;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Takes bytes, and text as its UTF-8. */
final class BinarySink extends ValueSink {
  @Override
  public boolean putText(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    return setBytes(vector, row, bytes, offset, length);
  }

  @Override
  public boolean putBytes(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    return setBytes(vector, row, bytes, offset, length);
  }

  @Override
  public boolean putDouble(ColumnVector vector, int row, double value) {
    return false;
  }

  @Override
  public boolean putFloat(ColumnVector vector, int row, float value) {
    return false;
  }
}
