package io.propolis.benchmarks;

import io.propolis.embedded.SqlException;
import io.propolis.embedded.SqlSession;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;

/** Times queries that must give the same rows, in turns, in one Hive. */
final class HiveRace {

  /** Prints a table. */
  interface Course {
    void run(HiveRace race, PrintStream out) throws SqlException, IOException;
  }

  private final SqlSession hive;

  private HiveRace(SqlSession hive) {
    this.hive = hive;
  }

  /** Ends the JVM afterwards. */
  static void in(Callable<SqlSession> hive, Course course) {
    PrintStream out = System.out;
    System.setOut(System.err);
    int status = 1;
    try {
      course.run(new HiveRace(hive.call()), out);
      status = 0;
    } catch (Exception e) {
      e.printStackTrace(out);
    } finally {
      // Hive leaves threads that would keep the JVM alive.
      Runtime.getRuntime().halt(status);
    }
  }

  /** The median seconds of each query. */
  double[] seconds(List<String> queries, int rounds) throws SqlException {
    double[][] seconds = new double[queries.size()][rounds];
    Answers answers = new Answers();
    for (int round = 0; round < rounds; round++) {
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
