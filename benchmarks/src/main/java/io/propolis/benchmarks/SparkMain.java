package io.propolis.benchmarks;

import io.propolis.benchmarks.data.DataSet;
import io.propolis.embedded.HiveSettings;
import io.propolis.embedded.SparkSql;
import io.propolis.embedded.SqlException;
import io.propolis.embedded.SqlScript;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Races three shapes of query over Spark's own sources and ours, in the CPU time of their tasks.
 */
public final class SparkMain {
  private static final int WARM_UP_ROUNDS = 3;
  private static final int ROUNDS = 7;
  private static final List<String> SOURCES =
      Arrays.asList("json", "propolis_json", "avro", "propolis_avro", "parquet");

  private final SparkSql spark;

  private SparkMain(SparkSql spark) {
    this.spark = spark;
  }

  /**
   * Takes a folder to work in, then the JSON and Avro folders of the flat rows and of the nested.
   */
  public static void main(String[] args) throws SqlException {
    SparkMain race = new SparkMain(new SparkSql(HiveSettings.storage(Paths.get(args[0])), false));
    race.declare(DataSet.FLAT, args[1], args[2]);
    race.declare(DataSet.NESTED, args[3], args[4]);
    System.out.println(
        "| Query | Spark's json | propolis_json | Ratio | Spark's avro | propolis_avro | Ratio |"
            + " Parquet |\n"
            + "|---|---|---|---|---|---|---|---|");
    for (Query query : Query.values()) {
      double[][] seconds = race.run(query);
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %s | %.2f |%n",
          query.name().toLowerCase(Locale.ROOT),
          compare(seconds[0], seconds[1]),
          compare(seconds[2], seconds[3]),
          Contestant.median(Arrays.stream(seconds[4])));
    }
  }

  private static String compare(double[] theirs, double[] ours) {
    return String.format(
        Locale.ROOT,
        "%.2f | %.2f | %.1f",
        Contestant.median(Arrays.stream(theirs)),
        Contestant.median(Arrays.stream(ours)),
        Contestant.median(IntStream.range(0, ROUNDS).mapToDouble(i -> theirs[i] / ours[i])));
  }

  private void declare(DataSet data, String json, String avro) throws SqlException {
    for (String source : SOURCES.subList(0, 4)) {
      rows(
          String.format(
              "CREATE TABLE %s_%s (%s) USING %s LOCATION '%s'",
              data,
              source,
              data.declaredColumns(),
              source,
              SqlScript.escape(source.endsWith("json") ? json : avro)));
    }
    rows("CREATE TABLE " + data + "_parquet USING parquet AS SELECT * FROM " + data + "_avro");
  }

  /** Gives the seconds by source and round. */
  private double[][] run(Query query) throws SqlException {
    double[][] seconds = new double[SOURCES.size()][ROUNDS];
    Answers answers = new Answers();
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (int i = 0; i < SOURCES.size(); i++) {
        Map<Long, Long> before = taskNanos();
        answers.check(SOURCES.get(i), rows(query.over(query.data + "_" + SOURCES.get(i))));
        seconds[i][Math.max(0, round)] =
            taskNanos().entrySet().stream()
                    .mapToDouble(
                        thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
                    .sum()
                / 1e9;
      }
    }
    return seconds;
  }

  /** The CPU time so far of each thread that runs tasks. */
  private static Map<Long, Long> taskNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Map<Long, Long> nanos = new HashMap<>();
    for (ThreadInfo thread : threads.dumpAllThreads(false, false)) {
      if (thread.getThreadName().startsWith("Executor task launch worker")) {
        nanos.put(thread.getThreadId(), threads.getThreadCpuTime(thread.getThreadId()));
      }
    }
    return nanos;
  }

  private Set<String> rows(String sql) throws SqlException {
    Set<String> rows = new TreeSet<>();
    spark.run(sql, cells -> rows.add(cells.toString()));
    return rows;
  }
}
