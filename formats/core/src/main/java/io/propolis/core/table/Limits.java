package io.propolis.core.table;

/** Bounds on one record, so that damaged or hostile input cannot use up the heap or the stack. */
public final class Limits {
  public static final Limits DEFAULT = new Limits(64 << 20, 500, usualMemory());

  private final int recordBytes;
  private final int depth;
  private final int recordMemory;

  private Limits(int recordBytes, int depth, int recordMemory) {
    this.recordMemory = recordMemory;
    this.recordBytes = recordBytes;
    this.depth = depth;
  }

  /** Vectors grow by copying, and Hive's writables take three times as much again. */
  private static int usualMemory() {
    return (int) Math.min(Runtime.getRuntime().maxMemory() / 8, Integer.MAX_VALUE);
  }

  public static Limits of(TableProperties properties) {
    return new Limits(
        properties.getInt(TableProperties.MAX_RECORD_BYTES, DEFAULT.recordBytes, 1, 1 << 30),
        // Avro is decoded by recursion: this many levels fit a thread's default stack.
        properties.getInt(TableProperties.MAX_DEPTH, DEFAULT.depth, 1, 1000),
        properties.getInt(
            TableProperties.MAX_RECORD_MEMORY, DEFAULT.recordMemory, 1, Integer.MAX_VALUE));
  }

  public int recordBytes() {
    return recordBytes;
  }

  public int depth() {
    return depth;
  }

  public String tooLarge(String what) {
    return what + " is larger than " + TableProperties.MAX_RECORD_BYTES + " (" + recordBytes + ")";
  }

  /** What the values of one record may take in vectors. */
  public int recordMemory() {
    return recordMemory;
  }

  public Limits withDepth(int levels) {
    return new Limits(recordBytes, levels, recordMemory);
  }

  public String tooMuchMemory() {
    return "the record's values would take more memory than "
        + TableProperties.MAX_RECORD_MEMORY
        + " ("
        + recordMemory
        + "), a limit that is an eighth of the heap by default";
  }

  public String tooDeep() {
    return "the record is nested deeper than " + TableProperties.MAX_DEPTH + " (" + depth + ")";
  }
}
