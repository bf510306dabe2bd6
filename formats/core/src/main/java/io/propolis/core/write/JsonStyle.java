package io.propolis.core.write;

import io.propolis.core.type.Column;

/** The choices in writing JSON that the reader of a table has to agree with. */
public interface JsonStyle {
  /** Keys as the columns are named, nulls written out, binary as base64, and any script. */
  JsonStyle PLAIN = new JsonStyle() {};

  default String keyOf(Column field) {
    return field.name();
  }

  default boolean writesNullFields(Column struct) {
    return true;
  }

  default boolean writesBinaryAsText() {
    return false;
  }

  default boolean writesOnlyAscii() {
    return false;
  }
}
