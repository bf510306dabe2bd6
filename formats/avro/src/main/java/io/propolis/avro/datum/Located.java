package io.propolis.avro.datum;

/** Where a {@link FieldLocator} has found one field's value in each record of a run. */
public final class Located {
  /** In place of a start. */
  public static final int NULL = -1;

  /** After the index of any branch. */
  public final int[] starts;

  /** The first eight bytes from each start. A null's are left over from some earlier value. */
  public final long[] words;

  public Located(int records) {
    starts = new int[records];
    words = new long[records];
  }
}
