package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;

/** Reads an array, or a lone value as an array's one element. */
final class ArrayDecoder extends ContainerDecoder {
  private final JsonDecoder element;
  private final MemoryBudget memory;
  private final long itemBytes;

  ArrayDecoder(Column column, Faults faults, MemoryBudget memory, JsonDecoder element) {
    super(column, faults, '[');
    this.element = element;
    this.memory = memory;
    this.itemBytes = MemoryBudget.itemBytes(column);
  }

  @Override
  void decodeContainer(JsonScanner in, ColumnVector vector, int row) {
    ListColumnVector list = (ListColumnVector) vector;
    int first = list.childCount;
    byte[] plain = in.plain();
    for (int at = in.firstChild(']'); at != JsonScanner.CLOSED; at = in.nextChild(at, ']')) {
      memory.spend(itemBytes);
      at = element.decodeAt(in, plain, at, list.child, Vectors.addElement(list));
    }
    Vectors.closeChildren(list, row, first);
  }

  @Override
  void decodeOther(JsonScanner in, ColumnVector vector, int row) {
    ListColumnVector list = (ListColumnVector) vector;
    memory.spend(itemBytes);
    int slot = Vectors.addElement(list);
    element.decode(in, list.child, slot);
    if (list.child.isNull[slot]) {
      Vectors.discard(list, row);
    } else {
      Vectors.closeChildren(list, row, slot);
    }
  }
}
