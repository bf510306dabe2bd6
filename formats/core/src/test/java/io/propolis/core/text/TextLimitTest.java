package io.propolis.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class TextLimitTest {
  @Test
  void findsANulAtAnyPlaceInTheTextAndNoneAroundIt() {
    TextLimit limit = new TextLimit(UTF_8);
    for (int nul = 0; nul < 32; nul++) {
      byte[] bytes = new byte[32];
      Arrays.fill(bytes, (byte) 1);
      bytes[nul] = 0;
      for (int end = 2; end <= bytes.length; end++) {

        assertThat(limit.allows(bytes, 2, end - 2)).isEqualTo(nul < 2 || nul >= end);
      }
    }
  }
}
