package io.propolis.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.benchmarks.data.DataSet;
import io.propolis.embedded.HiveSession;
import io.propolis.embedded.HiveSettings;
import io.propolis.embedded.SqlException;
import io.propolis.embedded.SqlScript;
import java.io.PrintStream;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Races one query over the same rows in six kinds of table, in one embedded Hive. */
public final class QueryMain {
  private static final int ROUNDS = 3;
  static final String QUERY =
      "SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice), count(*) FROM %s"
          + " WHERE l_shipdate <= DATE '1998-09-02' GROUP BY l_returnflag, l_linestatus";

  private final HiveSession hive;
  private final Map<String, String> baselines = new LinkedHashMap<>();

  private QueryMain(HiveSession hive) {
    this.hive = hive;
  }

  /** Takes a folder to work in, and the folders of the JSON and Avro files. */
  public static void main(String[] args) throws SqlException {
    PrintStream out = System.out;
    System.setOut(System.err);
    QueryMain race = new QueryMain(new HiveSession(HiveSettings.forLargeFiles(Paths.get(args[0]))));
    int status = 1;
    try {
      race.declare(
          "hive_json",
          "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'",
          args[1],
          "hive_json");
      race.declare(
          "propolis_textfile",
          "ROW FORMAT SERDE 'io.propolis.json.JsonSerDe'",
          args[1],
          "hive_json");
      race.declare("propolis_json", "STORED AS PROPOLIS_JSON", args[1], "hive_json");
      race.declare("hive_avro", "STORED AS AVRO", args[2], "hive_avro");
      race.declare("propolis_avro", "STORED AS PROPOLIS_AVRO", args[2], "hive_avro");
      race.rows("CREATE TABLE orc STORED AS ORC AS SELECT * FROM propolis_avro");
      race.baselines.put("orc", "hive_avro");
      race.report(race.run(), out);
      status = 0;
    } catch (SqlException | IllegalStateException e) {
      e.printStackTrace(out);
    } finally {
      // Hive leaves threads that would keep the JVM alive.
      Runtime.getRuntime().halt(status);
    }
  }

  private void declare(String table, String storage, String folder, String baseline)
      throws SqlException {

    rows(
        "CREATE EXTERNAL TABLE "
            + table
            + " ("
            + DataSet.FLAT.declaredColumns()
            + ") "
            + storage
            + " LOCATION '"
            + SqlScript.escape(folder)
            + "'");
    baselines.put(table, baseline);
  }

  private Map<String, Double> run() throws SqlException {
    Map<String, List<Double>> seconds = new HashMap<>();
    Answers answers = new Answers();
    for (int round = 0; round < ROUNDS; round++) {
      for (String table : baselines.keySet()) {
        long start = System.nanoTime();
        answers.check(table, rows(QUERY.replace("%s", table)));
        seconds
            .computeIfAbsent(table, name -> new ArrayList<>())
            .add((System.nanoTime() - start) / 1e9);
      }
    }
    Map<String, Double> medians = new HashMap<>();
    seconds.forEach(
        (table, times) ->
            medians.put(table, times.stream().sorted().collect(toList()).get(ROUNDS / 2)));
    return medians;
  }

  private void report(Map<String, Double> seconds, PrintStream out) {
    out.println("| Table | Seconds | Times as fast as Hive's reader |\n|---|---|---|");
    baselines.forEach(
        (table, baseline) ->
            out.printf(
                Locale.ROOT,
                "| %s | %.2f | %.1f |%n",
                table,
                seconds.get(table),
                requireNonNull(seconds.get(baseline)) / requireNonNull(seconds.get(table))));
  }

  private Set<String> rows(String sql) throws SqlException {
    Set<String> rows = new TreeSet<>();
    hive.run(sql, cells -> rows.add(cells.toString()));
    return rows;
  }
}
