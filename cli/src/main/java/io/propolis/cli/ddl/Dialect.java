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

  /** Statements, and what was decided on the way to them. */
  public record Script(List<String> notes, String statements) {
    /** With the notes as comments. */
    public String text() {
      // Some clients find the end of a statement, or a variable, even in a comment.
      return notes.stream()
              .map(
                  note ->
                      "-- "
                          + Terminal.printable(note).replace(';', ',').replace("${", "$ {")
                          + "\n")
              .collect(joining())
          + statements;
    }
  }

  /** Only Greenplum has foreign tables. */
  public Script render(Draft draft, String tableName, boolean foreign) throws IOException {
    draft.complete(true);
    List<String> notes = new ArrayList<>();
    String statements =
        this == GREENPLUM
            ? new GreenplumDdl(draft, notes).render(tableName, foreign)
            : new HiveDdl(draft, this, notes).render(tableName);
    return new Script(notes, statements);
  }
}
