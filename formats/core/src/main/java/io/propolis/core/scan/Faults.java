package io.propolis.core.scan;

import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.value.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The faults of the current record. Decoders note them and go on, because a repeated key may yet
 * replace the value, and because the host may never ask for it.
 */
public final class Faults {
  /** Past this many, a fault is only counted if its column already has one. */
  private static final int MAX_DETAILED = 256;

  private final List<Fault> faults = new ArrayList<>();

  /** By a place's id, where its last fault was put. That may have been forgotten since. */
  private final Map<Integer, Integer> latest = new HashMap<>();

  /** The faults by their places' ids, made when first asked for. */
  private @Nullable NavigableMap<Integer, List<Fault>> byPlace;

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
    add(new Fault(row, true, position, excerpt, problem, null));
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

  /** For a value that a sink has refused, with what the sink says of it. */
  public void refused(Column column, int position, String excerpt, @Nullable Refusal refusal) {
    if (refusal == null) {
      invalid(column, position, excerpt);
    } else {
      String value =
          refusal.reading().isEmpty() ? excerpt : excerpt + " (" + refusal.reading() + ")";
      add(new Fault(column, false, position, value, refusal.problem(), refusal.formats()));
    }
  }

  private void add(Fault fault) {
    byPlace = null;
    if (faults.size() >= MAX_DETAILED) {
      int index = latest.getOrDefault(fault.column().id(), faults.size());
      Fault earlier = index < faults.size() ? faults.get(index) : null;
      if (earlier != null
          && earlier.column() == fault.column()
          && (earlier.needsUnit() || !fault.needsUnit())) {
        earlier.countOneMore();
        return;
      }
      latest.put(fault.column().id(), faults.size());
    }
    faults.add(fault);
  }

  /** Those whose places have ids in a range. Asking for each column in turn takes linear time. */
  List<Fault> between(int fromId, int toId) {
    if (byPlace == null) {
      byPlace = new TreeMap<>();
      for (Fault fault : faults) {
        byPlace.computeIfAbsent(fault.column().id(), id -> new ArrayList<>()).add(fault);
      }
    }
    List<Fault> found = new ArrayList<>();
    byPlace.subMap(fromId, toId).values().forEach(found::addAll);
    return found;
  }

  /** Whether there are faults since {@link #size} was {@code mark}, and all are missing units. */
  public boolean onlyNeedUnits(int mark) {
    return faults.size() > mark
        && faults.subList(mark, faults.size()).stream().allMatch(Fault::needsUnit);
  }

  /** As {@link #truncate}, but keeps those that no policy lets pass. */
  public void forgetTolerable(int mark) {
    byPlace = null;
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
      byPlace = null;
    }
  }

  /** Forgets the faults in one column that were noted since {@link #size} was {@code mark}. */
  public void forget(Column column, int mark) {
    byPlace = null;
    faults.subList(mark, faults.size()).removeIf(fault -> column.contains(fault.column()));
  }
}
