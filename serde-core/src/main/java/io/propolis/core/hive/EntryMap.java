package io.propolis.core.hive;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A map of writables whose keys are known to differ, in their order. A HashMap would take quadratic
 * time over keys whose hashes collide, as it cannot order a Text, and most maps are never looked
 * into.
 */
final class EntryMap extends AbstractMap<Object, @Nullable Object> {
  /** Up to this many, a search is quicker than an index. */
  private static final int FEW = 32;

  private final List<Map.Entry<Object, @Nullable Object>> entries;
  private @Nullable Map<Object, Map.Entry<Object, @Nullable Object>> index;

  EntryMap(int size) {
    entries = new ArrayList<>(size);
  }

  void append(Object key, @Nullable Object value) {
    entries.add(new SimpleImmutableEntry<>(key, value));
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    Map.Entry<Object, @Nullable Object> entry = find(key);
    return entry == null ? null : entry.getValue();
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return find(key) != null;
  }

  private Map.@Nullable Entry<Object, @Nullable Object> find(@Nullable Object key) {
    if (entries.size() <= FEW
        || key == null
        || key.getClass() != entries.get(0).getKey().getClass()) {
      for (Map.Entry<Object, @Nullable Object> entry : entries) {
        if (entry.getKey().equals(key)) {
          return entry;
        }
      }
      return null;
    }
    if (index == null) {
      index = new TreeMap<>();
      for (Map.Entry<Object, @Nullable Object> entry : entries) {
        index.put(entry.getKey(), entry);
      }
    }
    return index.get(key);
  }

  @Override
  public Set<Map.Entry<Object, @Nullable Object>> entrySet() {
    return new AbstractSet<Map.Entry<Object, @Nullable Object>>() {
      @Override
      public Iterator<Map.Entry<Object, @Nullable Object>> iterator() {
        return entries.iterator();
      }

      @Override
      public int size() {
        return entries.size();
      }
    };
  }
}
