package io.propolis.benchmarks;

import static java.util.stream.Collectors.toList;

import io.propolis.embedded.HiveSession;
import io.propolis.embedded.HiveSettings;
import io.propolis.embedded.SqlException;
import io.propolis.embedded.SqlScript;
import java.io.PrintStream;
import java.nio.file.Paths;
import java.util.Locale;
import java.util.stream.Stream;

/** Races the ways to take three paths from JSON events in a column of ORC. */
public final class CellsMain {
  private static final int COPIES = 4;
  private static final int ROUNDS = 5;
  private static final String QUERY =
      "SELECT min(kind), sum(CAST(id AS BIGINT)), max(third) FROM (%s) t";

  private CellsMain() {}

  /** Takes a folder to work in, and that of the events. */
  public static void main(String[] args) {
    HiveRace.in(
        () -> new HiveSession(HiveSettings.forLargeFiles(Paths.get(args[0]))),
        (race, out) -> {
          race.rows("CREATE TEMPORARY FUNCTION json_get AS 'io.propolis.json.function.JsonGet'");
          race.rows(
              "CREATE EXTERNAL TABLE event_lines (j STRING) LOCATION '"
                  + SqlScript.escape(args[1])
                  + "'");
          race.rows("CREATE TABLE events (j STRING) STORED AS ORC");
          for (int i = 0; i < COPIES; i++) {
            race.rows("INSERT INTO events SELECT j FROM event_lines");
          }
          out.println(
              "| The third path | get_json_object | json_tuple | json_get | Times get_json_object |"
                  + " Times json_tuple |\n"
                  + "|---|---|---|---|---|---|");
          report(race, out, "$.seen", "json_tuple(j, 'kind', 'id', 'seen') a AS kind, id, third");
          report(
              race,
              out,
              "$.visitor.name",
              "json_tuple(j, 'kind', 'id', 'visitor') a AS kind, id, visitor LATERAL VIEW"
                  + " json_tuple(visitor, 'name') b AS third");
        });
  }

  private static void report(HiveRace race, PrintStream out, String path, String tuples)
      throws SqlException {
    String byPaths =
        "SELECT %1$s(j, '$.kind') kind, %1$s(j, '$.id') id, %1$s(j, '"
            + path
            + "') third FROM events";
    double[] seconds =
        race.seconds(
            Stream.of(
                    String.format(byPaths, "get_json_object"),
                    "SELECT kind, id, third FROM events LATERAL VIEW " + tuples,
                    String.format(byPaths, "json_get"))
                .map(source -> QUERY.replace("%s", source))
                .collect(toList()),
            ROUNDS);
    out.printf(
        Locale.ROOT,
        "| `%s` | %.2f | %.2f | %.2f | %.1f | %.1f |%n",
        path,
        seconds[0],
        seconds[1],
        seconds[2],
        seconds[0] / seconds[2],
        seconds[1] / seconds[2]);
  }
}
