package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.Skipper;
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
 * Reads the blocks of a map, or of an array of pairs. Of equal keys the last counts, and one
 * invalid key nulls the whole map.
 */
final class MapDecoder implements DatumDecoder {
  private final DatumDecoder pair;
  private final Skipper entry;
  private final InvalidValues invalid;
  private final Faults faults;
  private final MemoryBudget memory;
  private final long itemBytes;

  /** The pair's decoder is given the map's vector and the entry's slot. */
  MapDecoder(
      Column column,
      MemoryBudget memory,
      DatumDecoder pair,
      Skipper entry,
      InvalidValues invalid,
      Faults faults) {
    this.pair = pair;
    this.memory = memory;
    this.itemBytes = MemoryBudget.itemBytes(column);
    this.entry = entry;
    this.invalid = invalid;
    this.faults = faults;
  }

  @Override
  public void decode(DatumInput in, ColumnVector vector, int row) {
    MapColumnVector map = (MapColumnVector) vector;
    int start = in.position();
    int first = map.childCount;
    int mark = faults.size();
    long spent = memory.spent();
    if (!decodeEntries(in, map, null)) {
      faults.forgetTolerable(mark);
      if (faults.size() > mark) {
        Vectors.discard(map, row);
        return;
      }
      invalid.reject(in, start, map, row);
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
  private boolean decodeEntries(DatumInput in, MapColumnVector map, @Nullable BitSet replaced) {
    boolean valid = true;
    int index = 0;
    in.enter();
    for (int count = in.readItemCount(false); count > 0; count = in.readItemCount(false)) {
      memory.spend(count * itemBytes);
      for (int i = 0; i < count; i++) {
        if (replaced != null && replaced.get(index++)) {
          entry.skip(in);
        } else {
          int slot = Vectors.addEntry(map);
          pair.decode(in, map, slot);
          valid &= !map.keys.isNull[slot];
        }
      }
    }
    in.leave();
    return valid;
  }
}
