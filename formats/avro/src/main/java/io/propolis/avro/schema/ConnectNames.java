package io.propolis.avro.schema;

import io.propolis.core.time.ConnectTime;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The annotations by which Kafka Connect and Debezium say what a number counts. They matter only to
 * a column that holds time: to any other, and for a table's types, the value is a number.
 */
public final class ConnectNames {
  private static final String PROPERTY = "connect.name";

  private ConnectNames() {}

  public static Logical meaningOf(Schema schema) {
    ConnectTime time = timeOf(schema);
    return time == null ? Logical.NONE : Logical.valueOf(time.name());
  }

  /** The date or timestamp that a scalar's annotation makes of it, if any. */
  public static @Nullable ColumnType typeOf(Schema schema) {
    if (schema.getType() == Schema.Type.STRING
        && "io.debezium.time.ZonedTimestamp".equals(schema.getProp(PROPERTY))) {
      return ColumnType.time(Kind.TIMESTAMPTZ, EpochUnit.MICROS.digits());
    }
    ConnectTime time = timeOf(schema);
    return time == null ? null : time.type();
  }

  private static @Nullable ConnectTime timeOf(Schema schema) {
    boolean whole = schema.getType() == Schema.Type.INT || schema.getType() == Schema.Type.LONG;
    return whole ? ConnectTime.named(schema.getProp(PROPERTY)) : null;
  }
}
