package io.propolis.benchmarks;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the kernels' benchmarks under JMH, and prints each beside its peer. */
public final class KernelMain {
  private static final String PEER = "Peer";

  private KernelMain() {}

  public static void main(String[] args) throws RunnerException {
    Map<String, Double> nanos = new TreeMap<>();
    for (RunResult result :
        new Runner(
                new OptionsBuilder().shouldFailOnError(true).verbosity(VerboseMode.SILENT).build())
            .run()) {
      nanos.put(result.getPrimaryResult().getLabel(), result.getPrimaryResult().getScore());
    }
    System.out.println("| Kernel | Nanoseconds for a value | Times its peer |\n|---|---|---|");
    nanos.forEach(
        (name, ours) -> {
          Double peer = nanos.get(name + PEER);
          if (peer != null) {
            System.out.printf(Locale.ROOT, "| %s | %.1f | %.1f |%n", name, ours, peer / ours);
          }
        });
  }
}
