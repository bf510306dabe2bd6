package io.propolis.json.infer;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.value.NumberText;
import java.math.BigDecimal;

/** Finds the narrowest type that holds every number it has seen without loss. */
final class Numbers {
  private static final int MAX_DIGITS = ColumnType.MAX_DECIMAL_PRECISION;
  private static final int SURE_DOUBLE_DIGITS = 15;
  private static final int COMPACT_DIGITS = 18;
  private static final int MAX_FIXED_SCALE = 6;

  private final NumberText parser = new NumberText();
  private int bits;
  private long wholeDigits;
  private long minScale = Long.MAX_VALUE;
  private long maxScale;
  private boolean fractional;
  private boolean exponents;
  private boolean notFinite;
  private boolean beyondDouble;

  /** Takes the text of a JSON number, NaN or an infinity. */
  void add(byte[] bytes, int offset, int length) {
    if (!parser.parse(bytes, offset, length)) {
      notFinite = true;
      return;
    }
    BigDecimal value =
        parser.isCompact()
            ? BigDecimal.valueOf(parser.unscaled(), parser.scale())
            : parser.toBigDecimal();
    for (int at = offset; at < offset + length; at++) {
      exponents |= (bytes[at] | 0x20) == 'e';
      fractional |= bytes[at] == '.' || exponents;
    }
    wholeDigits = Math.max(wholeDigits, (long) value.precision() - value.scale());
    minScale = Math.min(minScale, value.scale());
    maxScale = Math.max(maxScale, value.scale());
    bits = Math.max(bits, value.unscaledValue().bitLength());
    if (!beyondDouble && (value.precision() > SURE_DOUBLE_DIGITS || exponents)) {
      double nearest = value.doubleValue();
      beyondDouble =
          Double.isInfinite(nearest)
              || new BigDecimal(NumberOutput.toString(nearest, true)).compareTo(value) != 0;
    }
  }

  void addAll(Numbers other) {
    bits = Math.max(bits, other.bits);
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    minScale = Math.min(minScale, other.minScale);
    maxScale = Math.max(maxScale, other.maxScale);
    fractional |= other.fractional;
    exponents |= other.exponents;
    notFinite |= other.notFinite;
    beyondDouble |= other.beyondDouble;
  }

  ColumnType type() {
    if (!fractional && !notFinite && bits < Long.SIZE) {
      return ColumnType.of(bits < Integer.SIZE ? Kind.INT : Kind.BIGINT);
    }
    boolean fitsDecimal = !notFinite && wholeDigits + maxScale <= MAX_DIGITS;
    // Numbers that all have the same few digits after the point are amounts, and not measurements.
    boolean fixedPoint =
        !exponents && minScale == maxScale && maxScale != 1 && maxScale <= MAX_FIXED_SCALE;
    if (fitsDecimal && (beyondDouble || fixedPoint)) {
      return ColumnType.decimal(
          wholeDigits + maxScale <= COMPACT_DIGITS ? COMPACT_DIGITS : MAX_DIGITS, (int) maxScale);
    }
    return ColumnType.of(beyondDouble ? Kind.STRING : Kind.DOUBLE);
  }
}
