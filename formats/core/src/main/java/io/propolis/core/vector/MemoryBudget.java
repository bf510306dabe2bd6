package io.propolis.core.vector;

import io.propolis.core.UnplacedException;
import io.propolis.core.table.Limits;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;

/**
 * Counts what decoded values take beyond their rows' own slots and the input that they refer to. A
 * few bytes can stand for very many slots, so the size of the input alone bounds nothing.
 */
public final class MemoryBudget {
  /** A batch ends after the record that takes it past this. */
  private static final long BATCH_BYTES = 8 << 20;

  private final Limits limits;
  private final int recordBytes;
  private long used;
  private long recordStart;
  private long ceiling;

  public MemoryBudget(Limits limits) {
    this.limits = limits;
    this.recordBytes = limits.recordMemory();
    this.ceiling = recordBytes;
  }

  /** About what one more slot of a type takes, without the elements of a list or map. */
  public static long slotBytes(ColumnType type) {
    switch (type.kind()) {
      case DECIMAL:
        // Each slot has a HiveDecimalWritable of its own.
        return 80;
      case STRUCT:
      case UNION:
        return 5 + type.children().stream().mapToLong(MemoryBudget::slotBytes).sum();
      case BOOLEAN:
      case TINYINT:
      case SMALLINT:
      case INT:
      case BIGINT:
      case FLOAT:
      case DOUBLE:
      case DATE:
        return 9;
      default:
        return 17;
    }
  }

  /** What one more element of a list, or entry of a map, takes. */
  public static long itemBytes(Column parent) {
    return parent.type().children().stream().mapToLong(MemoryBudget::slotBytes).sum();
  }

  public void startBatch() {
    used = 0;
  }

  public void startRecord() {
    recordStart = used;
    ceiling = used + recordBytes;
  }

  /** For a record that is decoded once more, into the same slots. */
  public void restartRecord() {
    used = recordStart;
  }

  public long spent() {
    return used;
  }

  /** For a value that is decoded once more, into the same slots. */
  public void refundTo(long spent) {
    used = spent;
  }

  /** Call it before taking the memory. Throws {@link UnplacedException} past the record's limit. */
  public void spend(long bytes) {
    used += bytes;
    if (used > ceiling) {
      throw new UnplacedException(limits.tooMuchMemory());
    }
  }

  /** Counts toward the batch what the size of a record has bounded already. */
  public void hold(long bytes) {
    used += bytes;
    ceiling += bytes;
  }

  public boolean isSpent() {
    return used >= BATCH_BYTES;
  }

  /** Whether a large record has grown the vectors far beyond what batches need. */
  public boolean wasExceeded() {
    return used > 2 * BATCH_BYTES;
  }
}
