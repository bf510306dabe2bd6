package io.propolis.json.option;

import org.jspecify.annotations.Nullable;

/**
 * Makes a table read as a peer does that builds a tree of each record: a text column gets numbers,
 * arrays and objects as that peer prints them, and no path leads into a string.
 */
public interface Respeller {
  /** Takes a value that is not a string. Gives null where it stays as it is written. */
  byte @Nullable [] respell(byte[] json, int offset, int length);
}
