package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.vector.MapKeys;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import java.util.BitSet;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object as a map. Of equal keys the last counts, and one invalid key nulls the whole map.
 */
final class MapDecoder extends ContainerDecoder {
  private final JsonDecoder keys;
  private final JsonDecoder values;
  private final MemoryBudget memory;
  private final long itemBytes;
  private final @Nullable KeyTable leftOut;

  /** Leaves out the members that {@code leftOut} has a use for. */
  MapDecoder(
      Column column,
      Faults faults,
      MemoryBudget memory,
      JsonDecoder keys,
      JsonDecoder values,
      @Nullable KeyTable leftOut) {
    super(column, faults, '{');
    this.keys = keys;
    this.values = values;
    this.memory = memory;
    this.itemBytes = MemoryBudget.itemBytes(column);
    this.leftOut = leftOut;
  }

  @Override
  void decodeContainer(JsonScanner in, ColumnVector vector, int row) {
    MapColumnVector map = (MapColumnVector) vector;
    int start = in.position();
    int first = map.childCount;
    int mark = faults.size();
    long spent = memory.spent();
    if (!decodeEntries(in, map, null)) {
      Vectors.discard(map, row);
      return;
    }
    BitSet replaced = MapKeys.replaced(map, first);
    if (replaced != null) {
      Vectors.rewind(map, row);
      faults.truncate(mark);
      memory.refundTo(spent);
      in.seek(start);
      decodeEntries(in, map, replaced);
    }
    Vectors.closeChildren(map, row, first);
  }

  /** Says whether every key was valid. */
  private boolean decodeEntries(JsonScanner in, MapColumnVector map, @Nullable BitSet replaced) {
    boolean valid = true;
    int entry = 0;
    if (in.open('}')) {
      do {
        in.requireKey();
        if (isLeftOut(in) || (replaced != null && replaced.get(entry++))) {
          in.skipValue();
          in.expect(':');
          in.skipValue();
        } else {
          valid &= decodeEntry(in, map);
        }
      } while (in.more('}'));
    }
    return valid;
  }

  private boolean isLeftOut(JsonScanner in) {
    if (leftOut == null) {
      return false;
    }
    int start = in.position();
    boolean taken = leftOut.find(in).match.isTaken();
    in.seek(start);
    return taken;
  }

  private boolean decodeEntry(JsonScanner in, MapColumnVector map) {
    memory.spend(itemBytes);
    int slot = Vectors.addEntry(map);
    int start = in.position();
    keys.decode(in, map.keys, slot);
    boolean valid = !map.keys.isNull[slot];
    if (!valid && in.position() - start == 2) {
      // An empty string makes a NULL, which a key cannot be.
      keys.invalid(in, start, map.keys, slot);
    }
    in.expect(':');
    values.decode(in, map.values, slot);
    return valid;
  }

  /** PHP and others write an empty map as an empty array. */
  @Override
  void decodeOther(JsonScanner in, ColumnVector vector, int row) {
    int start = in.position();
    if (in.peek() == '[') {
      in.seek(start + 1);
      if (in.peek() == ']') {
        in.expect(']');
        Vectors.closeChildren((MapColumnVector) vector, row, ((MapColumnVector) vector).childCount);
        return;
      }
      in.seek(start);
    }
    super.decodeOther(in, vector, row);
  }
}
