package io.propolis.core.vector;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Instant;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Finds map keys that are equal after conversion. Hive's two modes would pick different values for
 * them.
 */
public final class MapKeys {
  /** Up to this many, comparing all pairs is quicker than hashing, and allocates nothing. */
  private static final int FEW = 16;

  private MapKeys() {}

  /** The entries, counted from {@code first}, that a later one replaces; null if there is none. */
  public static @Nullable BitSet replaced(MapColumnVector map, int first) {
    int end = map.childCount;
    if (end - first <= FEW
        && map.keys instanceof BytesColumnVector
        && areDistinct((BytesColumnVector) map.keys, first, end)) {
      return null;
    }
    Set<Object> later = new HashSet<>();
    BitSet replaced = new BitSet();
    for (int slot = end - 1; slot >= first; slot--) {
      if (!later.add(keyAt(map.keys, slot))) {
        replaced.set(slot - first);
      }
    }
    return replaced.isEmpty() ? null : replaced;
  }

  private static boolean areDistinct(BytesColumnVector keys, int first, int end) {
    for (int one = first + 1; one < end; one++) {
      for (int other = first; other < one; other++) {
        if (areEqual(keys, one, other)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean areEqual(BytesColumnVector keys, int one, int other) {
    int length = keys.length[one];
    if (length != keys.length[other]) {
      return false;
    }
    for (int i = length - 1; i >= 0; i--) {
      if (keys.vector[one][keys.start[one] + i] != keys.vector[other][keys.start[other] + i]) {
        return false;
      }
    }
    return true;
  }

  /** Always a Comparable, so that keys whose hashes collide do not make the set quadratic. */
  private static Object keyAt(ColumnVector keys, int slot) {
    if (keys instanceof BytesColumnVector) {
      BytesColumnVector bytes = (BytesColumnVector) keys;
      return new String(bytes.vector[slot], bytes.start[slot], bytes.length[slot], ISO_8859_1);
    }
    if (keys instanceof LongColumnVector) {
      return ((LongColumnVector) keys).vector[slot];
    }
    if (keys instanceof DoubleColumnVector) {
      // Adding zero makes the two zeros one key.
      return ((DoubleColumnVector) keys).vector[slot] + 0.0;
    }
    if (keys instanceof DecimalColumnVector) {
      return ((DecimalColumnVector) keys).vector[slot].toString();
    }
    return Instant.ofEpochSecond(Vectors.secondAt(keys, slot), Vectors.nanoAt(keys, slot));
  }
}
