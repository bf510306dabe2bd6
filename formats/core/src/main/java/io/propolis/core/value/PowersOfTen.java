package io.propolis.core.value;

import java.util.stream.LongStream;

/** The powers of ten that a long holds. */
public final class PowersOfTen {
  public static final int MAX = 18;

  private static final long[] VALUES =
      LongStream.iterate(1, power -> power * 10).limit(MAX + 1).toArray();

  private PowersOfTen() {}

  public static long get(int exponent) {
    return VALUES[exponent];
  }
}
