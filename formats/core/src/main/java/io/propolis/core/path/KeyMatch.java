package io.propolis.core.path;

/** The fields that take a key, and how good a match it is for them. */
public final class KeyMatch {
  public static final int BY_POSITION = 0;
  public static final int LOOSE = 1;
  public static final int EXACT = 2;

  /** More than any rank. */
  public static final int RANKS = 3;

  public static final KeyMatch UNKNOWN = new KeyMatch(new int[0], 0);
  public static final KeyMatch NOT_TEXT = new KeyMatch(new int[0], 0);

  /** No field takes the key, but a column's path starts with it. */
  public static final KeyMatch ON_A_PATH = new KeyMatch(new int[0], 0);

  public final int[] fields;
  public final int rank;

  KeyMatch(int[] fields, int rank) {
    this.fields = fields;
    this.rank = rank;
  }

  public boolean isTaken() {
    return this != UNKNOWN && this != NOT_TEXT;
  }

  /**
   * Whether it takes the place of an earlier key of that rank: the best counts, and the last of
   * equals.
   */
  public boolean replaces(int earlierRank) {
    return isTaken() && rank >= earlierRank;
  }
}
