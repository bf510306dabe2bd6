package io.propolis.benchmarks.kernel;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Utf8;
import java.util.Random;
import java.util.function.Function;

/**
 * Seeded texts in one buffer, each followed by a space. They are too many for a processor to learn
 * their lengths.
 */
final class Samples {
  static final int COUNT = 20_000;
  static final int MAX_LENGTH = 256;

  interface Kernel {
    long apply(byte[] bytes, int start, int length);
  }

  final byte[] bytes;
  final int[] starts = new int[COUNT + 1];

  private Samples(Function<Random, String> sample) {
    Random random = new Random(1);
    ByteSink all = new ByteSink();
    for (int i = 0; i < COUNT; i++) {
      all.write(Utf8.encode(sample.apply(random) + ' '));
      starts[i + 1] = all.length();
    }
    bytes = all.reserve(JsonScanner.PADDING);
  }

  static Samples of(Function<Random, String> sample) {
    return new Samples(sample);
  }

  /** Up to 60 letters. One in ten has some that are not ASCII. */
  static String sentence(Random random) {
    StringBuilder text = new StringBuilder(random.nextInt(10) == 0 ? "Zürich 東京" : "");
    random.ints(random.nextInt(60), 'a', 'z' + 1).forEach(text::appendCodePoint);
    return text.toString();
  }

  int length() {
    return starts[COUNT];
  }

  int lengthOf(int index) {
    return starts[index + 1] - starts[index] - 1;
  }

  long sum(Kernel kernel) {
    long sum = 0;
    for (int i = 0; i < COUNT; i++) {
      sum += kernel.apply(bytes, starts[i], lengthOf(i));
    }
    return sum;
  }
}
