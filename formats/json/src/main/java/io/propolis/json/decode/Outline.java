package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.text.Words;
import java.util.Arrays;

/** Where the members or elements of one text end, as far as their syntax has been checked. */
final class Outline {
  private byte[] text = new byte[0];
  private int length;
  private int maxDepth;
  private int[] ends = new int[0];
  private int known;

  /** Takes a copy of the scanner's text, of which nothing is known yet. */
  void reset(JsonScanner in, int depthLimit) {
    length = in.limit();
    maxDepth = depthLimit;
    known = 0;
    if (text.length < length + Long.BYTES) {
      text = new byte[length + length / 4 + Long.BYTES];
    }
    System.arraycopy(in.buffer(), 0, text, 0, length);
  }

  boolean isOf(JsonScanner in, int depthLimit) {
    if (length != in.limit() || maxDepth != depthLimit) {
      return false;
    }
    byte[] other = in.buffer();
    int whole = length & -Long.BYTES;
    for (int at = 0; at < whole; at += Long.BYTES) {
      if (Words.get(text, at) != Words.get(other, at)) {
        return false;
      }
    }
    return ((Words.get(text, whole) ^ Words.get(other, whole)) & Words.mask(length - whole)) == 0;
  }

  /** Takes the value of a member or element. The earlier ones must have been taken. */
  void skip(JsonScanner in, int child) {
    if (child < known) {
      in.seek(ends[child]);
      return;
    }
    in.skipValue();
    if (known == ends.length) {
      ends = Arrays.copyOf(ends, 2 * known + 16);
    }
    ends[known++] = in.position();
  }
}
