package io.propolis.benchmarks;

import io.propolis.embedded.HiveSession;
import io.propolis.embedded.HiveSettings;
import io.propolis.embedded.SqlException;
import java.io.PrintStream;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Times queries that must give the same rows, in turns, in one embedded Hive. */
final class HiveRace {
  private static final int ROUNDS = 5;

  /** Prints a table. */
  interface Course {
    void run(HiveRace race, PrintStream out) throws SqlException;
  }

  private final HiveSession hive;

  private HiveRace(HiveSession hive) {
    this.hive = hive;
  }

  /** Ends the JVM afterwards. */
  static void in(String folder, Course course) {
    PrintStream out = System.out;
    System.setOut(System.err);
    int status = 1;
    try {
      course.run(new HiveRace(new HiveSession(HiveSettings.forLargeFiles(Paths.get(folder)))), out);
      status = 0;
    } catch (SqlException | RuntimeException e) {
      e.printStackTrace(out);
    } finally {
      // Hive leaves threads that would keep the JVM alive.
      Runtime.getRuntime().halt(status);
    }
  }

  /** The median seconds of each query. */
  double[] seconds(List<String> queries) throws SqlException {
    double[][] seconds = new double[queries.size()][ROUNDS];
    Answers answers = new Answers();
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < queries.size(); i++) {
        long start = System.nanoTime();
        answers.check(queries.get(i), rows(queries.get(i)));
        seconds[i][round] = (System.nanoTime() - start) / 1e9;
      }
    }
    return Arrays.stream(seconds)
        .mapToDouble(times -> Contestant.median(Arrays.stream(times)))
        .toArray();
  }

  Set<String> rows(String sql) throws SqlException {
    Set<String> rows = new TreeSet<>();
    hive.run(sql, cells -> rows.add(cells.toString()));
    return rows;
  }
}
