package io.propolis.json.decode;

/** The fields that take a key, and how good a match it is for them. */
final class KeyMatch {
  static final int BY_POSITION = 0;
  static final int LOOSE = 1;
  static final int EXACT = 2;

  /** More than any rank. */
  static final int RANKS = 3;

  static final KeyMatch UNKNOWN = new KeyMatch(new int[0], 0);
  static final KeyMatch NOT_TEXT = new KeyMatch(new int[0], 0);

  /** No field takes the key, but a column's path starts with it. */
  static final KeyMatch ON_A_PATH = new KeyMatch(new int[0], 0);

  final int[] fields;
  final int rank;

  KeyMatch(int[] fields, int rank) {
    this.fields = fields;
    this.rank = rank;
  }

  boolean isTaken() {
    return this != UNKNOWN && this != NOT_TEXT;
  }
}
