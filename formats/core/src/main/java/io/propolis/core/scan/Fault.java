package io.propolis.core.scan;

import static java.util.Objects.requireNonNull;

import io.propolis.core.type.Column;
import io.propolis.core.value.Refusal;
import org.jspecify.annotations.Nullable;

/** What is wrong with a record or with one of its values. */
public final class Fault {
  private final Column column;
  private final boolean malformed;
  private final int position;
  private final String value;
  private final String problem;
  private final @Nullable String formats;
  private long count = 1;

  Fault(
      Column column,
      boolean malformed,
      int position,
      String value,
      String problem,
      @Nullable String formats) {
    this.formats = formats;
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

  /** An excerpt of the value or of a malformed record, or words that stand for it. */
  public String value() {
    return value;
  }

  /** The cause, without the value. */
  public String problem() {
    return problem;
  }

  /** Whether it is a number with no unit, which no policy turns into NULL. */
  public boolean needsUnit() {
    return formats != null;
  }

  /** Whether it is only a number that the column rounds, which an audit alone takes for a fault. */
  public boolean isRounding() {
    return problem.startsWith(Refusal.ROUNDED);
  }

  /** The value of the column's own formats that would give such a number its likely unit. */
  public String likelyFormats() {
    return requireNonNull(formats);
  }

  /** How many values this stands for. */
  public long count() {
    return count;
  }

  void countOneMore() {
    count++;
  }

  /**
   * It leaves out a malformed record's text, in which may be values that the query does not read.
   */
  public String reason() {
    if (malformed) {
      return "malformed record: " + problem;
    }
    return (column.parent() == null ? "" : "column " + column + ": ") + value + " " + problem;
  }
}
