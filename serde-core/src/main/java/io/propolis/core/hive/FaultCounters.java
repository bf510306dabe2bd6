package io.propolis.core.hive;

import io.propolis.core.scan.Fault;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.Scan;
import org.apache.hadoop.mapred.Reporter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows the bad data that a table's policies let pass in Hadoop's counters, and in the log. */
final class FaultCounters implements FaultListener {
  private static final Logger LOG = LoggerFactory.getLogger(FaultCounters.class);
  private static final String GROUP = "Propolis";

  private final Reporter reporter;

  FaultCounters(Reporter reporter) {
    this.reporter = reporter;
  }

  @Override
  public void hear(Outcome outcome, Fault fault, RecordCursor cursor) {
    reporter.incrCounter(GROUP, outcome.name(), fault.count());
  }

  static void log(Scan scan) {
    String summary = scan.faultSummary();
    if (summary != null) {
      LOG.warn("Bad data was passed over: {}", summary);
    }
  }
}
