package io.propolis.core.scan;

/** Hears of each fault that does not end the scan. */
public interface FaultListener {
  /** What became of the bad data. These are also the names of the Hadoop counters. */
  enum Outcome {
    MALFORMED_ROWS_SKIPPED,
    MALFORMED_ROWS_NULLED,
    INVALID_VALUES_NULLED,
    /** The table would fail the query, and the engine has asked to be given the row as a reject. */
    REJECTED
  }

  /** The cursor is still at the fault's record. */
  void hear(Outcome outcome, Fault fault, RecordCursor cursor);
}
