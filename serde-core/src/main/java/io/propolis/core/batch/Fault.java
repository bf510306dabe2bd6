package io.propolis.core.batch;

import io.propolis.core.type.Column;

/** What is wrong with a record or with one of its values. */
public final class Fault {
  private final Column column;
  private final boolean malformed;
  private final int position;
  private final String value;
  private final String problem;
  private long count = 1;

  Fault(Column column, boolean malformed, int position, String value, String problem) {
    this.column = column;
    this.malformed = malformed;
    this.position = position;
    this.value = value;
    this.problem = problem;
  }

  /** The row itself, if the fault is not in any one column. */
  public Column column() {
    return column;
  }

  public boolean isMalformed() {
    return malformed;
  }

  /** A place that {@link RecordCursor#locate} can name. */
  public int position() {
    return position;
  }

  /** An excerpt of the value, or of a malformed record. */
  public String value() {
    return value;
  }

  /** The cause, without the value. */
  public String problem() {
    return problem;
  }

  /** How many values this stands for. */
  public long count() {
    return count;
  }

  void countOneMore() {
    count++;
  }

  public String reason() {
    if (malformed) {
      return "malformed record: " + problem + (value.isEmpty() ? "" : ", in " + value);
    }
    return (column.parent() == null ? "" : "column " + column + ": ") + value + " " + problem;
  }
}
