package io.propolis.core.table;

/** Bounds on one record, so that damaged or hostile input cannot use up the heap or the stack. */
public final class Limits {
  public static final Limits DEFAULT = new Limits(64 << 20, 500);

  private final int recordBytes;
  private final int depth;

  private Limits(int recordBytes, int depth) {
    this.recordBytes = recordBytes;
    this.depth = depth;
  }

  public static Limits of(TableProperties properties) {
    return new Limits(
        properties.getInt(TableProperties.MAX_RECORD_BYTES, DEFAULT.recordBytes, 1, 1 << 30),
        // Avro is decoded by recursion: this many levels fit a thread's default stack.
        properties.getInt(TableProperties.MAX_DEPTH, DEFAULT.depth, 1, 1000));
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

  public String tooDeep() {
    return "the record is nested deeper than " + TableProperties.MAX_DEPTH + " (" + depth + ")";
  }
}
