package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;

/** Reads the blocks of an array into a list. */
final class ArrayDecoder implements DatumDecoder {
  private final DatumDecoder element;
  private final boolean zeroWidth;

  ArrayDecoder(DatumDecoder element, boolean zeroWidth) {
    this.element = element;
    this.zeroWidth = zeroWidth;
  }

  @Override
  public void decode(DatumInput in, ColumnVector vector, int row) {
    ListColumnVector list = (ListColumnVector) vector;
    int first = list.childCount;
    in.enter();
    for (int count = in.readItemCount(zeroWidth); count > 0; count = in.readItemCount(zeroWidth)) {
      for (int i = 0; i < count; i++) {
        element.decode(in, list.child, Vectors.addElement(list));
      }
    }
    in.leave();
    Vectors.closeChildren(list, row, first);
  }
}
