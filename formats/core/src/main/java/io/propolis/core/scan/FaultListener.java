package io.propolis.core.scan;

/** Hears of the faults that a table's policies let pass. */
public interface FaultListener {
  /** What became of the bad data. These are also the names of the Hadoop counters. */
  enum Outcome {
    MALFORMED_ROWS_SKIPPED,
    MALFORMED_ROWS_NULLED,
    INVALID_VALUES_NULLED
  }

  /** The cursor is still at the fault's record. */
  void tolerated(Outcome outcome, Fault fault, RecordCursor cursor);
}
