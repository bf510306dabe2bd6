package io.propolis.core.type;

import java.util.BitSet;

/**
 * The places to convert: columns, and the fields of structs at any depth, inside lists and maps
 * too. A map always has its keys, and a union is taken whole. Immutable.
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

  public boolean reads(Column place) {
    return ids.get(place.id());
  }

  public boolean readsAll(Column place) {
    return ids.nextClearBit(place.id()) >= place.endId();
  }

  /** Adds a place and all that is inside it. */
  public Projection withAll(Column place) {
    Projection wider = with(place);
    wider.ids.set(place.id(), place.endId());
    return wider;
  }

  /** Adds a place, but of the structs in it only whether they are null. */
  public Projection with(Column place) {
    BitSet wider = (BitSet) ids.clone();
    for (Column outer = place; outer != null; outer = outer.parent()) {
      addOutline(outer, wider);
    }
    return new Projection(wider);
  }

  private static void addOutline(Column place, BitSet ids) {
    ids.set(place.id(), place.kind() == Kind.UNION ? place.endId() : place.id() + 1);
    if (place.kind() == Kind.ARRAY || place.kind() == Kind.MAP) {
      place.children().forEach(child -> addOutline(child, ids));
    }
  }
}
