package io.propolis.spark.read;

import static java.util.Objects.requireNonNull;

import io.propolis.core.scan.Fault;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/** Counts the faults that a scan lets pass, for the SQL tab. */
public final class FaultMetrics implements FaultListener, Serializable {
  private static final long serialVersionUID = 1L;

  private final EnumMap<Outcome, SQLMetric> metrics = new EnumMap<>(Outcome.class);

  public FaultMetrics(SparkContext context) {
    metrics.put(
        Outcome.MALFORMED_ROWS_SKIPPED,
        SQLMetrics.createMetric(context, "malformed records skipped"));
    metrics.put(
        Outcome.MALFORMED_ROWS_NULLED,
        SQLMetrics.createMetric(context, "malformed records read as NULL"));
    metrics.put(
        Outcome.INVALID_VALUES_NULLED,
        SQLMetrics.createMetric(context, "invalid values read as NULL"));
    metrics.put(
        Outcome.REJECTED, SQLMetrics.createMetric(context, "invalid values in dropped rows"));
  }

  @Override
  public void hear(Outcome outcome, Fault fault, RecordCursor cursor) {
    requireNonNull(metrics.get(outcome)).add(fault.count());
  }

  public Map<String, SQLMetric> byName() {
    return metrics.entrySet().stream()
        .collect(Collectors.toMap(entry -> entry.getKey().name(), Map.Entry::getValue));
  }
}
