package io.propolis.core.type;

import java.util.BitSet;

/**
 * The columns and struct fields to convert. Arrays, maps and unions are taken whole or not at all.
 */
public final class Projection {
  public static final Projection NONE = new Projection(new BitSet());

  private final BitSet ids;

  private Projection(BitSet ids) {
    this.ids = ids;
  }

  public static Projection all(Column row) {
    return NONE.withAll(row);
  }

  public boolean reads(Column column) {
    return ids.get(column.id());
  }

  /** Adds a column and all that is inside it. */
  public Projection withAll(Column column) {
    return withRange(column, column.endId());
  }

  /** Adds a column, but of a struct only whether it is null. */
  public Projection with(Column column) {
    return withRange(column, column.kind() == Kind.STRUCT ? column.id() + 1 : column.endId());
  }

  private Projection withRange(Column column, int endId) {
    BitSet wider = (BitSet) ids.clone();
    wider.set(column.id(), endId);
    for (Column outer = column.parent(); outer != null; outer = outer.parent()) {
      wider.set(outer.id());
    }
    return new Projection(wider);
  }
}
