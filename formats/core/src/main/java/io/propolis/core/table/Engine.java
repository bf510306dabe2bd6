package io.propolis.core.table;

import io.propolis.core.text.TextLimit;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What the engine that reads a table can hold. A value beyond that is invalid like any other. */
public final class Engine {
  /** Any text, and times as wall clocks. */
  public static final Engine PLAIN = of(HostClock.WALL_CLOCK);

  private final HostClock clock;
  private final @Nullable TextLimit text;
  private final IntPredicate limitedColumns;
  private final @Nullable Audit audit;

  private Engine(
      HostClock clock,
      @Nullable TextLimit text,
      IntPredicate limitedColumns,
      @Nullable Audit audit) {
    this.audit = audit;
    this.clock = clock;
    this.text = text;
    this.limitedColumns = limitedColumns;
  }

  public static Engine of(HostClock clock) {
    return new Engine(clock, null, column -> false, null);
  }

  /** Takes the indexes of the columns whose text goes to the engine as it is. */
  public Engine withText(TextLimit limit, IntPredicate columns) {
    return new Engine(clock, limit, columns, audit);
  }

  /** For a check of the files, to which a number that would be rounded is a fault too. */
  public Engine audited(Audit listener) {
    return new Engine(clock, text, limitedColumns, listener);
  }

  @Nullable Audit audit() {
    return audit;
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
