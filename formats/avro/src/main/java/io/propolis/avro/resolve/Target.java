package io.propolis.avro.resolve;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.schema.Schemas;
import io.propolis.core.type.Column;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What a value is to become: a column, with the schema that its type came from if there is one, or
 * else a value of a schema.
 */
public final class Target {
  private final @Nullable Column column;
  private final @Nullable Schema schema;

  Target(@Nullable Column column, @Nullable Schema schema) {
    this.column = column;
    this.schema = schema;
  }

  boolean isColumn() {
    return column != null;
  }

  public Column column() {
    return requireNonNull(column);
  }

  public Schema schema() {
    return requireNonNull(schema);
  }

  @Nullable Schema schemaIfAny() {
    return schema;
  }

  /** The element of a list, or the value of a map. */
  Target item() {
    return new Target(
        column == null ? null : column.child(column.children().size() - 1),
        schema == null ? null : Schemas.children(schema).get(0));
  }
}
