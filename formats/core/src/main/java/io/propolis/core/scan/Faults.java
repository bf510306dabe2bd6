package io.propolis.core.scan;

import io.propolis.core.text.Excerpt;
import io.propolis.core.time.MissingUnit;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The faults of the current record. Decoders note them and go on, because a repeated key may yet
 * replace the value, and because the host may never ask for it.
 */
public final class Faults {
  /** Past this many, a fault is only counted if its column already has one. */
  private static final int MAX_DETAILED = 256;

  private final List<Fault> faults = new ArrayList<>();

  public boolean isEmpty() {
    return faults.isEmpty();
  }

  public int size() {
    return faults.size();
  }

  /** How many faults there are, with those that are only counted. */
  public long total() {
    long total = 0;
    for (int i = 0; i < faults.size(); i++) {
      total += faults.get(i).count();
    }
    return total;
  }

  public Fault get(int index) {
    return faults.get(index);
  }

  public boolean isMalformed() {
    return !faults.isEmpty() && faults.get(0).isMalformed();
  }

  public void clear() {
    truncate(0);
  }

  /** Takes the place of all that was noted about the record's values. */
  public void malformed(Column row, int position, String excerpt, String problem) {
    clear();
    faults.add(new Fault(row, true, position, excerpt, problem, null));
  }

  public void invalid(Column column, int position, String excerpt) {
    invalid(
        column,
        position,
        excerpt,
        "does not fit " + Excerpt.of(column.type().toString()) + advice(column.kind()));
  }

  public void invalid(Column column, int position, String excerpt, String problem) {
    add(new Fault(column, false, position, excerpt, problem, null));
  }

  /** For a value that a sink has refused, with what the sink says of its unit. */
  public void refused(Column column, int position, String excerpt, @Nullable MissingUnit unit) {
    if (unit == null) {
      invalid(column, position, excerpt);
    } else {
      add(
          new Fault(
              column,
              false,
              position,
              excerpt + " (" + unit.reading() + ")",
              "is a number with no unit",
              unit.formats()));
    }
  }

  private void add(Fault fault) {
    for (int i = faults.size() - 1; faults.size() >= MAX_DETAILED && i >= 0; i--) {
      Fault earlier = faults.get(i);
      if (earlier.column() == fault.column() && earlier.needsUnit() == fault.needsUnit()) {
        earlier.countOneMore();
        return;
      }
    }
    faults.add(fault);
  }

  /** Whether there are faults since {@link #size} was {@code mark}, and all are missing units. */
  public boolean onlyNeedUnits(int mark) {
    return faults.size() > mark
        && faults.subList(mark, faults.size()).stream().allMatch(Fault::needsUnit);
  }

  /** As {@link #truncate}, but keeps those that no policy lets pass. */
  public void forgetTolerable(int mark) {
    faults.subList(mark, faults.size()).removeIf(fault -> !fault.needsUnit());
  }

  private static String advice(Kind kind) {
    return kind.isTime()
        ? " (timestamp.formats can name other formats, or the unit of numbers)"
        : "";
  }

  /** Forgets the faults noted since {@link #size} was {@code mark}. */
  public void truncate(int mark) {
    while (faults.size() > mark) {
      faults.remove(faults.size() - 1);
    }
  }

  /** Forgets the faults in one column that were noted since {@link #size} was {@code mark}. */
  public void forget(Column column, int mark) {
    faults.subList(mark, faults.size()).removeIf(fault -> column.contains(fault.column()));
  }
}
