package io.propolis.cli.check;

import io.propolis.core.scan.Fault;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.table.PlaceProperty;
import io.propolis.core.table.TableProperties;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Counts faults by column and cause, and keeps the first places of each. */
final class FaultGroups implements FaultListener {
  private static final int SHOWN_PLACES = 3;

  /** The cure is the property that would handle it, or empty if none can. */
  record Cause(String column, String problem, String cure, boolean handled) {}

  static final class Group {
    long count;
    final List<String> places = new ArrayList<>();
  }

  final Map<Cause, Group> faults = new LinkedHashMap<>();

  /** No query fails for these. */
  final Map<Cause, Group> roundings = new LinkedHashMap<>();

  @Override
  public void hear(Outcome outcome, Fault fault, RecordCursor cursor) {
    boolean handled = outcome != Outcome.REJECTED;
    Supplier<String> place = () -> cursor.locate(fault.position()) + ": " + shown(fault);
    if (fault.isRounding()) {
      add(
          roundings,
          new Cause(fault.column().toString(), fault.problem(), "", true),
          fault.count(),
          place);
    } else if (fault.isMalformed()) {
      add(
          faults,
          new Cause("", "malformed record", TableProperties.MALFORMED + "=skip", handled),
          fault.count(),
          place);
    } else {
      String cure =
          fault.needsUnit()
              ? PlaceProperty.TIME_FORMATS.nameFor(fault.column()) + "=" + fault.likelyFormats()
              : TableProperties.INVALID + "=null";
      add(
          faults,
          new Cause(fault.column().toString(), fault.problem(), cure, handled),
          fault.count(),
          place);
    }
  }

  private static String shown(Fault fault) {
    if (!fault.isMalformed()) {
      return fault.value();
    }
    return fault.value().isEmpty() ? fault.problem() : fault.problem() + ", in " + fault.value();
  }

  void addFailure(String message) {
    add(faults, new Cause("", "a file cannot be read to its end", "", false), 1, () -> message);
  }

  private static void add(
      Map<Cause, Group> groups, Cause cause, long count, Supplier<String> place) {
    Group group = groups.computeIfAbsent(cause, key -> new Group());
    group.count += count;
    if (group.places.size() < SHOWN_PLACES) {
      group.places.add(place.get());
    }
  }
}
