package io.propolis.core.table;

import io.propolis.core.type.Column;

/**
 * Hears how the files' keys meet a table's columns. Decoders tell it of each at least once, and not
 * for every record.
 */
public interface Audit {
  /** Some record has a value, or a null, for this column or field. */
  void filled(Column field);

  /** Some record has a key in this place that no field takes. */
  void leftOut(Column struct, String key);
}
