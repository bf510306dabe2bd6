package io.propolis.core.hive;

import io.propolis.core.scan.Fault;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import org.apache.hadoop.mapred.Reporter;

/** Shows the bad data that a table's policies let pass in Hadoop's counters. */
final class FaultCounters implements FaultListener {

  private static final String GROUP = "Propolis";

  private final Reporter reporter;

  FaultCounters(Reporter reporter) {
    this.reporter = reporter;
  }

  @Override
  public void hear(Outcome outcome, Fault fault, RecordCursor cursor) {
    reporter.incrCounter(GROUP, outcome.name(), fault.count());
  }
}
