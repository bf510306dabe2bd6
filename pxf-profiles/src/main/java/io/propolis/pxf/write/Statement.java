package io.propolis.pxf.write;

/** One segment's part in an INSERT, as the database numbers it. */
public final class Statement {
  final String name;
  final int segment;

  /**
   * Outside a transaction block, Greenplum gives the session and the command in place of a
   * transaction, and both start again with the database.
   */
  final boolean mayRepeat;

  public Statement(String transaction, int command, int segment) {
    this.name = transaction + "_" + command;
    this.segment = segment;
    this.mayRepeat = transaction.matches("[0-9]{1,9}-[0-9]+");
  }
}
