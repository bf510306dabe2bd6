package io.propolis.benchmarks;

import static java.util.stream.Collectors.toList;

import io.propolis.benchmarks.data.DataSet;
import io.propolis.embedded.SqlException;
import io.propolis.embedded.SqlScript;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Races one query over the same rows in six kinds of table, in one embedded Hive. */
public final class QueryMain {
  static final String QUERY =
      "SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice), count(*) FROM %s"
          + " WHERE l_shipdate <= DATE '1998-09-02' GROUP BY l_returnflag, l_linestatus";

  private static final List<String> TABLES =
      Arrays.asList(
          "hive_json", "propolis_textfile", "propolis_json", "hive_avro", "propolis_avro", "orc");
  private static final int HIVE_AVRO = TABLES.indexOf("hive_avro");

  private QueryMain() {}

  /** Takes a folder to work in, and the folders of the JSON and Avro files. */
  public static void main(String[] args) {
    HiveRace.in(
        args[0],
        (race, out) -> {
          declare(
              race,
              "hive_json",
              "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'",
              args[1]);
          declare(
              race, "propolis_textfile", "ROW FORMAT SERDE 'io.propolis.json.JsonSerDe'", args[1]);
          declare(race, "propolis_json", "STORED AS PROPOLIS_JSON", args[1]);
          declare(race, "hive_avro", "STORED AS AVRO", args[2]);
          declare(race, "propolis_avro", "STORED AS PROPOLIS_AVRO", args[2]);
          race.rows("CREATE TABLE orc STORED AS ORC AS SELECT * FROM propolis_avro");
          double[] seconds =
              race.seconds(
                  TABLES.stream().map(table -> QUERY.replace("%s", table)).collect(toList()));
          out.println("| Table | Seconds | Times as fast as Hive's reader |\n|---|---|---|");
          for (int i = 0; i < seconds.length; i++) {
            out.printf(
                Locale.ROOT,
                "| %s | %.2f | %.1f |%n",
                TABLES.get(i),
                seconds[i],
                seconds[i < HIVE_AVRO ? 0 : HIVE_AVRO] / seconds[i]);
          }
        });
  }

  private static void declare(HiveRace race, String table, String storage, String folder)
      throws SqlException {
    race.rows(
        String.format(
            "CREATE EXTERNAL TABLE %s (%s) %s LOCATION '%s'",
            table, DataSet.FLAT.declaredColumns(), storage, SqlScript.escape(folder)));
  }
}
