package io.propolis.benchmarks;

import com.sun.management.ThreadMXBean;
import io.propolis.benchmarks.data.DataSet;
import io.propolis.benchmarks.read.BatchPass;
import io.propolis.benchmarks.read.CellPass;
import io.propolis.benchmarks.read.DuckDbPass;
import io.propolis.benchmarks.read.HiveFormat;
import io.propolis.benchmarks.read.InferencePass;
import io.propolis.benchmarks.read.JacksonPass;
import io.propolis.benchmarks.read.Pass;
import io.propolis.benchmarks.read.RowPass;
import io.propolis.benchmarks.read.SimdjsonPass;
import io.propolis.benchmarks.read.ValuePass;
import io.propolis.benchmarks.read.WritePass;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.nio.file.Paths;

/**
 * Times one contestant in a JVM of its own, so that no other has shaped what the JIT has learned.
 */
public final class PassMain {
  private static final long WARM_UP_NANOS = 1_500_000_000L;
  private static final long ROUND_NANOS = 350_000_000L;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private PassMain() {}

  /**
   * Takes the contestant, data set, file and {@code all} or {@code two}. Prints the digest, and
   * then for each line on standard input the nanoseconds and the bytes allocated of an average
   * pass.
   */
  public static void main(String[] args) throws Exception {
    DataSet data = DataSet.valueOf(args[1]);
    Pass pass = create(args[0], data, Paths.get(args[2]), data.columns(args[3].equals("all")));
    long digest = pass.run(true);
    // By CPU time, as all contestants warm up at once.
    for (long start = THREADS.getCurrentThreadCpuTime();
        THREADS.getCurrentThreadCpuTime() - start < WARM_UP_NANOS; ) {
      pass.run(false);
    }
    System.out.println(digest);
    while (System.in.read() >= 0) {
      long allocatedBefore = allocated();
      long start = System.nanoTime();
      int passes = 0;
      for (; System.nanoTime() - start < ROUND_NANOS; passes++) {
        pass.run(false);
      }
      System.out.println((System.nanoTime() - start) / passes);
      System.out.println((allocated() - allocatedBefore) / passes);
    }
  }

  @SuppressWarnings("deprecation")
  private static long allocated() {
    return THREADS.getThreadAllocatedBytes(Thread.currentThread().getId());
  }

  private static Pass create(String contestant, DataSet data, Path file, int[] columns)
      throws Exception {
    switch (contestant) {
      case "BATCHES":
        return new BatchPass(data, file, columns);
      case "CELLS":
        return new CellPass(file);
      case "INFERENCE":
        return new InferencePass(data, file, columns);
      case "FUNCTIONS":
      case "TO_STRING":
        return new ValuePass(file, contestant.equals("FUNCTIONS"));
      case "JACKSON":
        return new JacksonPass(data, file, columns);
      case "DUCKDB":
        return new DuckDbPass(data, file, columns);
      case "SIMDJSON":
        return new SimdjsonPass(data, file, columns);
      default:
        return contestant.startsWith("WRITE_")
            ? new WritePass(HiveFormat.valueOf(contestant.substring("WRITE_".length())), data, file)
            : new RowPass(HiveFormat.valueOf(contestant), data, file, columns);
    }
  }
}
