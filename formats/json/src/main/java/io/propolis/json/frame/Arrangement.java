package io.propolis.json.frame;

/** How the records of one file lie, as its head and {@code propolis.layout} tell. */
enum Arrangement {
  /** Mostly a record on a line. The file can be split, and a bad record passed over. */
  LINES,
  /** Values in any shape, which one reader takes from start to end. */
  DOCUMENT,
  /** A document that is one array, whose elements are the records though they are not objects. */
  ONE_ARRAY
}
