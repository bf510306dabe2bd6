package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.core.type.Column;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;

/** Reads the blocks of an array into a list. */
final class ArrayDecoder implements DatumDecoder {
  private final DatumDecoder element;
  private final boolean zeroWidth;
  private final MemoryBudget memory;
  private final long itemBytes;

  ArrayDecoder(Column column, MemoryBudget memory, DatumDecoder element, boolean zeroWidth) {
    this.element = element;
    this.memory = memory;
    this.itemBytes = MemoryBudget.itemBytes(column);
    this.zeroWidth = zeroWidth;
  }

  @Override
  public void decode(DatumInput in, ColumnVector vector, int row) {
    ListColumnVector list = (ListColumnVector) vector;
    int first = list.childCount;
    in.enter();
    for (int count = in.readItemCount(zeroWidth); count > 0; count = in.readItemCount(zeroWidth)) {
      memory.spend(count * itemBytes);
      for (int i = 0; i < count; i++) {
        element.decode(in, list.child, Vectors.addElement(list));
      }
    }
    in.leave();
    Vectors.closeChildren(list, row, first);
  }
}
