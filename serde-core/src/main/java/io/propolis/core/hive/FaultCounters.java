package io.propolis.core.hive;

import io.propolis.core.scan.Fault;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import java.util.EnumMap;
import java.util.Map;
import org.apache.hadoop.mapred.Reporter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the bad data that a table's policies let pass, and logs it once. */
public final class FaultCounters implements FaultListener {
  private static final Logger LOG = LoggerFactory.getLogger(FaultCounters.class);
  private static final String GROUP = "Propolis";

  private final Reporter reporter;
  private final Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
  private String first = "";

  public FaultCounters(Reporter reporter) {
    this.reporter = reporter;
  }

  @Override
  public void tolerated(Outcome outcome, Fault fault, RecordCursor cursor) {
    if (counts.isEmpty()) {
      first = cursor.locate(fault.position()) + ": " + fault.reason();
    }
    counts.merge(outcome, fault.count(), Long::sum);
    reporter.incrCounter(GROUP, outcome.name(), fault.count());
  }

  /** Logs what was counted since the last call, if anything. */
  public void log() {
    if (!counts.isEmpty()) {
      LOG.warn("Bad data was passed over: {}. The first: {}", counts, first);
      counts.clear();
    }
  }
}
