package io.propolis.core.scan;

import io.propolis.core.table.Limits;
import io.propolis.core.vector.MemoryBudget;

/** What every cursor that decodes for itself has. */
public abstract class BaseCursor implements RecordCursor {
  protected final Faults faults = new Faults();
  protected final MemoryBudget memory;

  protected BaseCursor(Limits limits) {
    memory = new MemoryBudget(limits);
  }

  @Override
  public final Faults faults() {
    return faults;
  }

  @Override
  public final MemoryBudget memory() {
    return memory;
  }
}
