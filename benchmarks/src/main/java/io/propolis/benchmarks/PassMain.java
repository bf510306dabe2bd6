package io.propolis.benchmarks;

import io.propolis.benchmarks.data.DataSet;
import io.propolis.benchmarks.read.BatchPass;
import io.propolis.benchmarks.read.HiveFormat;
import io.propolis.benchmarks.read.JacksonPass;
import io.propolis.benchmarks.read.Pass;
import io.propolis.benchmarks.read.RowPass;
import io.propolis.benchmarks.read.SimdjsonPass;
import io.propolis.benchmarks.read.ValuePass;
import io.propolis.benchmarks.read.WritePass;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Times one contestant in a JVM of its own, so that no other has shaped what the JIT has learned.
 */
public final class PassMain {
  private static final long WARM_UP_NANOS = 2_000_000_000L;
  private static final long MEASURE_NANOS = 1_500_000_000L;
  private static final int MIN_PASSES = 3;

  private PassMain() {}

  /**
   * Takes the contestant, data set, file and {@code all} or {@code two}. Prints the digest, the
   * fastest pass in nanoseconds, and the bytes allocated.
   */
  public static void main(String[] args) throws Exception {
    DataSet data = DataSet.valueOf(args[1]);
    Pass pass = create(args[0], data, Paths.get(args[2]), data.columns(args[3].equals("all")));
    // The first pass starts Hadoop, which takes longer than the warm-up.
    pass.run(false);
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
      pass.run(false);
    }
    List<Long> times = new ArrayList<>();
    long allocatedBefore = allocated();
    for (long first = System.nanoTime();
        times.size() < MIN_PASSES || System.nanoTime() - first < MEASURE_NANOS; ) {
      long start = System.nanoTime();
      pass.run(false);
      times.add(System.nanoTime() - start);
    }
    long allocated = (allocated() - allocatedBefore) / times.size();
    System.out.println(pass.run(true) + " " + Collections.min(times) + " " + allocated);
  }

  @SuppressWarnings("deprecation")
  private static long allocated() {
    return ((com.sun.management.ThreadMXBean)
            java.lang.management.ManagementFactory.getThreadMXBean())
        .getThreadAllocatedBytes(Thread.currentThread().getId());
  }

  private static Pass create(String contestant, DataSet data, Path file, int[] columns)
      throws Exception {
    switch (contestant) {
      case "BATCHES":
        return new BatchPass(data, file, columns);
      case "FUNCTIONS":
      case "TO_STRING":
        return new ValuePass(file, contestant.equals("FUNCTIONS"));
      case "JACKSON":
        return new JacksonPass(data, file, columns);
      case "SIMDJSON":
        return new SimdjsonPass(data, file, columns);
      default:
        return contestant.startsWith("WRITE_")
            ? new WritePass(HiveFormat.valueOf(contestant.substring("WRITE_".length())), data, file)
            : new RowPass(HiveFormat.valueOf(contestant), data, file, columns);
    }
  }
}
