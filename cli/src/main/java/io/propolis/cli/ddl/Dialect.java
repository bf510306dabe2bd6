package io.propolis.cli.ddl;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.console.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The hosts that DDL can be printed for. */
public enum Dialect {
  HIVE,
  SPARK,
  GREENPLUM;

  public String render(Draft draft, String tableName) throws IOException {
    return render(draft, tableName, false);
  }

  /** Only Greenplum has foreign tables. */
  public String render(Draft draft, String tableName, boolean foreign) throws IOException {
    List<String> notes = new ArrayList<>(draft.notes());
    String statements =
        this == GREENPLUM
            ? new GreenplumDdl(draft, notes).render(tableName, foreign)
            : new HiveDdl(draft, this, notes).render(tableName);
    // Some clients find the end of a statement, or a variable, even in a comment.
    return notes.stream()
            .map(
                note ->
                    "-- " + Terminal.printable(note).replace(';', ',').replace("${", "$ {") + "\n")
            .collect(joining())
        + statements;
  }
}
