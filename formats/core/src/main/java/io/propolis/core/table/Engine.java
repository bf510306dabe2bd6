package io.propolis.core.table;

import io.propolis.core.text.TextLimit;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What the engine that reads a table can hold. A value beyond that is invalid like any other. */
public final class Engine {
  /** Any text, and times as wall clocks. */
  public static final Engine PLAIN = of(HostClock.WALL_CLOCK);

  private final HostClock clock;

  // Only a copy that has not been handed out is changed.
  private @Nullable TextLimit text;
  private IntPredicate limitedColumns = column -> false;
  private @Nullable Audit audit;
  private @Nullable Zone sessionZone;
  private boolean bareErrors;

  private Engine(HostClock clock) {
    this.clock = clock;
  }

  public static Engine of(HostClock clock) {
    return new Engine(clock);
  }

  private Engine copy() {
    Engine copy = new Engine(clock);
    copy.text = text;
    copy.limitedColumns = limitedColumns;
    copy.audit = audit;
    copy.sessionZone = sessionZone;
    copy.bareErrors = bareErrors;
    return copy;
  }

  /** Takes the indexes of the columns whose text goes to the engine as it is. */
  public Engine withText(TextLimit limit, IntPredicate columns) {
    Engine copy = copy();
    copy.text = limit;
    copy.limitedColumns = columns;
    return copy;
  }

  /** For a check of the files, to which a number that would be rounded is a fault too. */
  public Engine audited(Audit listener) {
    Engine copy = copy();
    copy.audit = listener;
    return copy;
  }

  /** A wall clock in a column of instants is then in this zone, unless the table names one. */
  public Engine inSession(Zone zone) {
    Engine copy = copy();
    copy.sessionZone = zone;
    return copy;
  }

  /** The error column then has a bad record's text alone, as Spark's own does. */
  public Engine withBareErrors() {
    Engine copy = copy();
    copy.bareErrors = true;
    return copy;
  }

  @Nullable Audit audit() {
    return audit;
  }

  @Nullable Zone sessionZone() {
    return sessionZone;
  }

  boolean hasBareErrors() {
    return bareErrors;
  }

  HostClock clock() {
    return clock;
  }

  @Nullable TextLimit textLimit(Column place) {
    Column parent = place.parent();
    if (text == null || parent == null) {
      return null;
    }
    return parent.parent() != null
        ? textLimit(parent)
        : limitedColumns.test(place.index()) ? text : null;
  }
}
