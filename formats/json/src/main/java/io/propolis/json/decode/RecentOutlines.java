package io.propolis.json.decode;

import static java.util.Objects.requireNonNull;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.table.Limits;
import java.lang.ref.WeakReference;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Lets the paths of one query check a cell's syntax once between them. A vectorized task takes each
 * path through a whole batch before the next, so they share the outlines of the last batches.
 */
final class RecentOutlines {
  /** A batch of each of two columns. */
  private static final int CELLS = 2 * VectorizedRowBatch.DEFAULT_SIZE;

  private static final int MAX_CELL_BYTES = 4096;

  private static final class Ring {
    final @Nullable Outline[] outlines = new Outline[CELLS];
    long added;
  }

  /** Weak, so that a server's thread keeps nothing after the query. */
  private static final ThreadLocal<WeakReference<Ring>> SHARED =
      ThreadLocal.withInitial(() -> new WeakReference<>(null));

  private final int maxDepth;
  private @Nullable Ring joined;
  private @Nullable Thread owner;

  /** Every path meets the cells in the same order, though a filter may leave some out. */
  private long next;

  RecentOutlines(Limits limits) {
    maxDepth = limits.depth();
  }

  /** The outline of the scanner's whole text, until the next call. A long text has none. */
  @Nullable Outline of(JsonScanner in) {
    if (in.limit() > MAX_CELL_BYTES) {
      return null;
    }
    Ring ring = joined != null && owner == Thread.currentThread() ? joined : join();
    for (next = Math.max(next, ring.added - CELLS); next < ring.added; ) {
      Outline earlier = requireNonNull(ring.outlines[(int) (next++ % CELLS)]);
      if (earlier.isOf(in, maxDepth)) {
        return earlier;
      }
    }
    int slot = (int) (ring.added++ % CELLS);
    next++;
    Outline fresh = ring.outlines[slot] != null ? ring.outlines[slot] : new Outline();
    ring.outlines[slot] = fresh;
    fresh.reset(in, maxDepth);
    return fresh;
  }

  /** A function may be set up in one thread and called in another. */
  private Ring join() {
    Ring shared = SHARED.get().get();
    joined = shared != null ? shared : new Ring();
    SHARED.set(new WeakReference<>(joined));
    owner = Thread.currentThread();
    next = joined.added;
    return joined;
  }
}
