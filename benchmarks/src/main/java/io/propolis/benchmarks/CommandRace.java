package io.propolis.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Races the start of {@code propolis cat} against that of avro-tools, by the CPU time of each
 * process.
 */
final class CommandRace {
  private static final int ROUNDS = 9;

  private CommandRace() {}

  static void run() throws IOException, InterruptedException {
    Path file = Jvm.ROOT.resolve("examples/doctors.avro");
    String java = System.getProperty("java.home") + "/bin/java";
    String tools = Jvm.ROOT.resolve("benchmarks/target/tools/avro-tools.jar").toString();
    double[] theirs = new double[ROUNDS];
    double[] ours = new double[ROUNDS];
    Set<String> answers = new HashSet<>();
    // The round before the first fills the caches.
    for (int round = -1; round < ROUNDS; round++) {
      theirs[Math.max(round, 0)] = seconds(answers, java, "-jar", tools, "tojson", file.toString());
      ours[Math.max(round, 0)] =
          seconds(answers, Jvm.ROOT + "/bin/propolis", "cat", file.toString());
    }
    if (answers.size() > 1) {
      throw new IllegalStateException("The commands disagree about " + file);
    }
    System.out.printf(
        Locale.ROOT,
        "| avro-tools, CPU seconds | propolis cat, CPU seconds | Ratio |%n|---|---|---|%n| %.2f |"
            + " %.2f | %.1f |%n",
        Contestant.median(Arrays.stream(theirs)),
        Contestant.median(Arrays.stream(ours)),
        Contestant.median(
            IntStream.range(0, ROUNDS).mapToDouble(round -> theirs[round] / ours[round])));
  }

  private static double seconds(Set<String> answers, String... command)
      throws IOException, InterruptedException {
    List<String> timed =
        new ArrayList<>(
            Arrays.asList(
                "bash",
                "-c",
                "LC_ALL=C TIMEFORMAT='%U %S'; { time \"$@\" 2>/dev/null; } 2>&1",
                "-"));
    timed.addAll(Arrays.asList(command));
    String printed = Jvm.output(Jvm.start(timed));
    int last = printed.lastIndexOf('\n');
    answers.add(printed.substring(0, last));
    return Arrays.stream(printed.substring(last + 1).split(" ", -1))
        .mapToDouble(Double::parseDouble)
        .sum();
  }
}
