package io.propolis.core.scan;

import io.propolis.core.filter.Filter;
import io.propolis.core.table.Table;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Applies a filter to records. While it drops most of them, only its own columns are decoded first,
 * and the rest only for a record that passes.
 */
final class RowFilter {
  /** Each record moves the lead by one, and this bounds how long a change takes to show. */
  private static final int MAX_LEAD = 16;

  private final Filter filter;
  private final Faults faults;
  private final @Nullable Column errorColumn;
  private final Projection own;
  private final RecordCursor.Plan ownPlan;

  /** By how many the dropped records lately outnumber the kept ones. */
  private int lead = 1;

  RowFilter(Filter filter, Table table, RecordCursor cursor) {
    this.filter = filter;
    this.faults = cursor.faults();
    this.errorColumn = table.errorColumn();
    Projection places = Projection.NONE.with(table.row());
    for (Column place : filter.places()) {
      places = places.with(place);
    }
    this.own = places;
    this.ownPlan = cursor.plan(own);
  }

  /** Chooses the plan for the next record, and says whether it leaves columns out. */
  boolean prepare(RecordCursor.Plan whole) {
    (lead > 0 ? ownPlan : whole).use();
    return lead > 0;
  }

  boolean keepsMost() {
    return lead <= -MAX_LEAD / 2;
  }

  /** A row is kept if a value that decides is invalid, so that the policy gets to see it. */
  boolean keeps(ColumnVector[] columns, int row) {
    boolean kept = (errorColumn != null && own.reads(errorColumn)) || filter.mayMatch(columns, row);
    for (int i = 0; !kept && i < faults.size(); i++) {
      kept = faults.get(i).column().parent() != null && own.reads(faults.get(i).column());
    }
    lead = Math.max(-MAX_LEAD, Math.min(MAX_LEAD, lead + (kept ? -1 : 1)));
    return kept;
  }
}
