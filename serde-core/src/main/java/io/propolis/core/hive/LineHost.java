package io.propolis.core.hive;

import static java.util.Objects.requireNonNull;

import io.propolis.core.hive.drift.Drift;
import io.propolis.core.scan.Fault;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.Scan;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.io.IOContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** What a SerDe can learn about the line that some other input format has handed to it. */
public final class LineHost implements FaultListener {

  private final HiveTable definition;
  private final Configuration conf;
  private final @Nullable MapredContext task = MapredContext.get();
  private final FaultCounters counters;
  private @Nullable Scan scan;
  private long faults;
  private long nextToLog = 1;

  public LineHost(HiveTable definition) {
    this.definition = definition;
    this.conf = definition.conf();
    this.counters =
        new FaultCounters(
            task == null || task.getReporter() == null ? Reporter.NULL : task.getReporter());
  }

  /** The row that the cursor's lines are decoded into. */
  public LazyRow rowOver(Table table, RecordCursor lines) {
    MapWork work = task == null || isFetching() ? null : QueryPlan.of(new JobConf(conf));
    if (work != null) {
      QueryPlan.refuseSharedLocations(work, conf);
    }
    Projection exact = work == null ? null : vectorizedProjection(table.row(), work);
    LazyRow row =
        exact == null
            ? new LazyRow(table, lines, conf, this)
            : new LazyRow(table, lines, exact, this);
    scan = row.scan();
    return row;
  }

  /** A vectorized task asks a SerDe for every field, and then keeps only those of its batch. */
  private @Nullable Projection vectorizedProjection(Column row, MapWork work) {
    if (!work.getVectorMode()
        || work.getVectorizedRowBatchCtx().getDataColumnCount() != row.children().size()) {
      return null;
    }
    return QueryPlan.scansOnly(work, definition.name()) ? PlanProjection.of(row, work) : null;
  }

  private boolean isFetching() {
    return conf.get("hive.complete.dir.list") != null;
  }

  /**
   * Names a byte of the current line. Only a map task knows the line's offset, and a fetch not even
   * its file.
   */
  public String locate(int position) {
    boolean fetching = isFetching();
    IOContext input = task == null || fetching ? null : IOContextMap.get(conf);
    if (input != null && input.getInputPath() != null) {
      return Excerpt.printable(input.getInputPath().toString())
          + (input.isBlockPointer()
              ? ", in the block at byte " + input.getCurrentBlockStart()
              : ", byte " + (input.getCurrentBlockStart() + position));
    }
    String file =
        fetching
            ? "a file in " + conf.get("mapred.input.dir")
            : Objects.toString(Drift.sparkFile(), "the input");
    return Excerpt.printable(file) + ", byte " + position + " of a line";
  }

  @Override
  public void hear(Outcome outcome, Fault fault, RecordCursor cursor) {
    counters.hear(outcome, fault, cursor);
    // A SerDe is never told that a split has ended, so it logs ever more rarely.
    if (++faults == nextToLog) {
      requireNonNull(scan).logFaults();
      nextToLog *= 100;
    }
  }
}
