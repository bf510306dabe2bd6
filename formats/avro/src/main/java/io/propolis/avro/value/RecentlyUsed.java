package io.propolis.avro.value;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Keeps what was used last, up to a number of values and a sum of their sizes. */
public final class RecentlyUsed<K, V> {
  private final Map<K, V> values = new LinkedHashMap<>(16, 0.75f, true);
  private final int maxCount;
  private final long maxSize;
  private final ToIntFunction<V> sizeOf;
  private long size;

  public RecentlyUsed(int maxCount, long maxSize, ToIntFunction<V> sizeOf) {
    this.maxCount = maxCount;
    this.maxSize = maxSize;
    this.sizeOf = sizeOf;
  }

  public @Nullable V get(K key) {
    return values.get(key);
  }

  /** Takes a key that it does not have, and keeps that value whatever its size. */
  public V add(K key, V value) {
    size += sizeOf.applyAsInt(value);
    for (Iterator<V> oldest = values.values().iterator();
        oldest.hasNext() && (values.size() >= maxCount || size > maxSize);
        oldest.remove()) {
      size -= sizeOf.applyAsInt(oldest.next());
    }
    values.put(key, value);
    return value;
  }
}
