package io.propolis.pxf.read;

import io.propolis.core.vector.Vectors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a stock profile prints a map's entries. For Avro it is that of hash tables.
 */
final class MapOrder {
  /** Hashes as Avro's Utf8 does in both agents. */
  private static final class Key {
    final int hash;
    final int slot;

    Key(MapColumnVector map, int slot) {
      int sum = 0;
      for (byte b : Vectors.bytesAt(map.keys, slot)) {
        sum = 31 * sum + b;
      }
      this.hash = sum;
      this.slot = slot;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key && ((Key) other).slot == slot;
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private MapOrder() {}

  /** Takes the entries' slots in the file's order. */
  static List<Integer> of(Stock.Reader reader, MapColumnVector map, List<Integer> slots) {
    boolean avro = reader == Stock.Reader.AVRO || reader == Stock.Reader.HIVE_AVRO;
    if (!avro || !(map.keys instanceof BytesColumnVector)) {
      return slots;
    }
    // GenericDatumReader sizes its table for the entries, and Hive's AvroDeserializer copies that
    // into another.
    Map<Key, Integer> read = new HashMap<>(slots.size());
    slots.forEach(slot -> read.put(new Key(map, slot), slot));
    if (reader == Stock.Reader.AVRO) {
      return new ArrayList<>(read.values());
    }
    Map<String, Integer> copied = new HashMap<>();
    read.values().forEach(slot -> copied.put(Vectors.stringAt(map.keys, slot), slot));
    return new ArrayList<>(copied.values());
  }
}
