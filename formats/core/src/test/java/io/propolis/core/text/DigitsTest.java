package io.propolis.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DigitsTest {
  @Test
  void printsEveryGroupOfFourDigitsInBothHalvesOfAWord() {
    for (long group = 0; group < 10_000; group++) {
      ByteSink text = new ByteSink(1);
      Digits.writeDecimal(group * 10_001, 0, text);
      assertThat(text.text()).isEqualTo(Long.toString(group * 10_001));
    }
  }

  @Test
  void printsDecimalsOfEveryLengthAndScaleAsTheJdkDoes() {
    Random random = new Random(7);
    for (int shift = 0; shift < Long.SIZE; shift++) {
      for (int scale = 0; scale <= 18; scale++) {
        for (long unscaled :
            new long[] {
              random.nextLong() >> shift, Long.MIN_VALUE >> shift, Long.MAX_VALUE >> shift
            }) {
          ByteSink text = new ByteSink(1);
          Digits.writeDecimal(unscaled, scale, text);
          assertThat(text.text()).isEqualTo(BigDecimal.valueOf(unscaled, scale).toPlainString());
        }
      }
    }
  }
}
