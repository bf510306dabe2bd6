package io.propolis.core.testing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Random;

/** Seeded values that favour the edges of their ranges. */
public final class RandomValues {
  private static final int[] CODE_POINTS = {
    'a', 'Z', '0', ' ', '"', '\\', '/', '\n', '\t', 0, 0x1f, 0x7f, 0xe9, 0x7ff, 0x800, 0x65e5,
    0xffff, 0x1f41d, '{', ']', ','
  };

  private RandomValues() {}

  public static String text(Random random) {
    boolean plain = random.nextBoolean();
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(random.nextInt(8) == 0 ? 70 : 12); i > 0; i--) {
      text.appendCodePoint(
          plain ? 'a' + random.nextInt(26) : CODE_POINTS[random.nextInt(CODE_POINTS.length)]);
    }
    return text.toString();
  }

  /** A signed number of up to that many bits. */
  public static long whole(Random random, int bits) {
    long max = -1L >>> (65 - bits);
    return switch (random.nextInt(8)) {
      case 0 -> max;
      case 1 -> -max - 1;
      default -> random.nextLong() >> (64 - 1 - random.nextInt(bits));
    };
  }

  public static double floating(Random random) {
    return switch (random.nextInt(8)) {
      case 0 ->
          new double[] {
                Double.NaN,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY,
                -0.0,
                Double.MIN_VALUE
              }
              [random.nextInt(5)];
      case 1, 2 -> Double.longBitsToDouble(random.nextLong());
      default -> whole(random, 54) / Math.pow(10, random.nextInt(19));
    };
  }

  public static BigDecimal decimal(Random random, int precision, int scale) {
    BigInteger digits =
        new BigInteger(200, random).mod(BigInteger.TEN.pow(1 + random.nextInt(precision)));
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale);
  }

  public static LocalDateTime time(Random random) {
    LocalDate date = LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059));
    return date.atTime(
        LocalTime.ofSecondOfDay(random.nextInt(86_400))
            .withNano(random.nextBoolean() ? 0 : random.nextInt(1_000_000_000)));
  }

  public static byte[] bytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
