package io.propolis.core.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Tells whether a number's digits survive in a double: whether that prints as the same number,
 * either with as few digits as it takes or, as C's printf has it, with as many as were given.
 */
public final class FloatDigits {
  private static final long ALWAYS_KEPT = 1_000_000_000_000_000L;
  private static final int MAX_DOUBLE_DIGITS = 17;
  private static final int MAX_FLOAT_DIGITS = 9;
  private static final double SPLITTER = (1 << 27) + 1;

  private FloatDigits() {}

  /** Takes a scale from 0 to 18. */
  public static boolean keptByDouble(long unscaled, int scale) {
    return (unscaled > -ALWAYS_KEPT && unscaled < ALWAYS_KEPT)
        || (scale > 0 && hasCloseDouble(Math.abs(unscaled), (double) PowersOfTen.get(scale)))
        || keptByDouble(BigDecimal.valueOf(unscaled, scale));
  }

  public static boolean keptByDouble(BigDecimal value) {
    double nearest = value.doubleValue();
    return !Double.isInfinite(nearest)
        && printsAs(value, nearest, NumberOutput.toString(nearest, true), MAX_DOUBLE_DIGITS);
  }

  static boolean keptByFloat(BigDecimal value) {
    float nearest = value.floatValue();
    return !Float.isInfinite(nearest)
        && printsAs(value, nearest, NumberOutput.toString(nearest, true), MAX_FLOAT_DIGITS);
  }

  private static boolean printsAs(BigDecimal value, double nearest, String shortest, int digits) {
    BigDecimal bare = value.stripTrailingZeros();
    return new BigDecimal(shortest).compareTo(bare) == 0
        || (bare.scale() > 0
            && bare.precision() <= digits
            && new BigDecimal(nearest).round(new MathContext(bare.precision())).compareTo(bare)
                == 0);
  }

  /** A quick yes for measurements: some double lies well within half a unit of the last digit. */
  private static boolean hasCloseDouble(long unscaled, double power) {
    if (unscaled < 0 || unscaled >= PowersOfTen.get(MAX_DOUBLE_DIGITS) || unscaled % 10 == 0) {
      return false;
    }
    double near = (double) unscaled / power;
    double product = near * power;
    long whole = (long) product;
    double off =
        (double) (unscaled - whole) - (product - (double) whole) - errorOf(near, power, product);
    double step = Math.ulp(near) * power;
    return Math.abs(off - step * Math.rint(off / step)) < 0.499;
  }

  /** What a product has lost by rounding, after Dekker. Java 8 has no fused multiply. */
  private static double errorOf(double a, double b, double product) {
    double highA = a * SPLITTER - (a * SPLITTER - a);
    double highB = b * SPLITTER - (b * SPLITTER - b);
    double lowA = a - highA;
    double lowB = b - highB;
    return highA * highB - product + highA * lowB + lowA * highB + lowA * lowB;
  }
}
