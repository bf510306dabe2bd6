package io.propolis.benchmarks.read;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Folds values into one number, in which the order of fields and map entries does not count and
 * NULL is 0. Timed passes take only the length of text; the pass that checks answers takes all of
 * it.
 */
final class Digest {
  private final boolean full;

  Digest(boolean full) {
    this.full = full;
  }

  static long of(long value) {
    return value * 0x9e3779b97f4a7c15L + 1;
  }

  /** The sum of the digests of {@code count} values, from the sum of the values. */
  static long ofAll(long sum, int count) {
    return of(sum) + count - 1;
  }

  static long of(double value) {
    return of(Double.doubleToRawLongBits(value));
  }

  long of(String text) {
    return of(full ? text.hashCode() : text.length());
  }

  long of(byte[] bytes, int start, int length) {
    return full ? of(new String(bytes, start, length, UTF_8)) : of(length);
  }

  static long field(int index, long value) {
    return value * (2L * index + 3);
  }

  static long entry(long key, long value) {
    return (key | 1) * value;
  }

  static long next(long sequence, long item) {
    return sequence * 31 + item;
  }
}
