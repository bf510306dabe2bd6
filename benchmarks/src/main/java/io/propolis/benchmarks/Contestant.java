package io.propolis.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.benchmarks.data.DataSet;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One reader or writer in a JVM of its own, which waits between the rounds of a race. */
final class Contestant implements AutoCloseable {
  private static final int ROUNDS = 7;

  private final Process process;
  private final BufferedReader answers;
  private final double[] nanos = new double[ROUNDS];
  private long digest;
  private long allocatedBytes;

  Contestant(Jvm jvm, String heap, Object name, DataSet data, Path file, String columns)
      throws IOException, InterruptedException {
    process = jvm.start(heap, PassMain.class, name, data, file, columns);
    answers = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
  }

  /** They take turns, so that a machine whose speed drifts treats all alike. */
  static void race(List<Contestant> field) throws IOException {
    try {
      for (Contestant contestant : field) {
        contestant.digest = contestant.answer();
      }
      for (int round = 0; round < ROUNDS; round++) {
        for (Contestant contestant : field) {
          contestant.process.getOutputStream().write('\n');
          contestant.process.getOutputStream().flush();
          contestant.nanos[round] = (double) contestant.answer();
          contestant.allocatedBytes = contestant.answer();
        }
      }
    } finally {
      field.forEach(Contestant::close);
    }
  }

  private long answer() throws IOException {
    String line = answers.readLine();
    if (line == null) {
      throw new IOException("A contestant failed; see " + Jvm.LOG);
    }
    return Long.parseLong(line);
  }

  long digest() {
    return digest;
  }

  /** In one pass over the file. */
  long allocatedBytes() {
    return allocatedBytes;
  }

  double medianNanos() {
    return median(Arrays.stream(nanos));
  }

  /** The median of the rounds' ratios. */
  double timesAsFastAs(Contestant other) {
    return median(
        IntStream.range(0, ROUNDS).mapToDouble(round -> other.nanos[round] / nanos[round]));
  }

  static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted[sorted.length / 2];
  }

  @Override
  public void close() {
    process.destroy();
  }
}
