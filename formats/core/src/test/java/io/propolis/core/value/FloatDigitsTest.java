package io.propolis.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FloatDigitsTest {
  @Property(seed = "3", tries = 200)
  void theQuickAnswerIsTheExactOne(@ForAll long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < 500; i++) {
      long unscaled = random.nextLong() % PowersOfTen.get(15 + random.nextInt(4));
      int scale = random.nextInt(19);
      assertThat(FloatDigits.keptByDouble(unscaled, scale))
          .as("%d at scale %d", unscaled, scale)
          .isEqualTo(FloatDigits.keptByDouble(BigDecimal.valueOf(unscaled, scale)));
    }
  }
}
