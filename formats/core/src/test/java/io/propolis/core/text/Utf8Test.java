package io.propolis.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class Utf8Test {
  private static final int[] EDGES = {
    0x41, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xed, 0xef, 0xf0,
    0xf4, 0xf5
  };

  @Property(seed = "3", tries = 20_000)
  void agreesWithTheJdk(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = "x".repeat(56).getBytes(UTF_8);
    int start = random.nextInt(52);
    for (int i = random.nextInt(4); i >= 0; i--) {
      bytes[start + i] = (byte) EDGES[random.nextInt(EDGES.length)];
    }
    int offset = random.nextInt(start + 1);
    byte[] range = Arrays.copyOfRange(bytes, offset, start + random.nextInt(57 - start));
    assertThat(Utf8.isValid(bytes, offset, range.length))
        .isEqualTo(Arrays.equals(new String(range, UTF_8).getBytes(UTF_8), range));
  }
}
