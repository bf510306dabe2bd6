package io.propolis.avro.schema;

import org.apache.avro.Schema;

/**
 * The annotations by which Kafka Connect and Debezium say what a number counts. They matter only to
 * a column that holds time: to any other, and for a table's types, the value is a number.
 */
public final class ConnectNames {
  private ConnectNames() {}

  public static Logical meaningOf(Schema schema) {
    boolean whole = schema.getType() == Schema.Type.INT || schema.getType() == Schema.Type.LONG;
    switch (whole ? String.valueOf(schema.getProp("connect.name")) : "") {
      case "org.apache.kafka.connect.data.Date":
      case "io.debezium.time.Date":
        return Logical.DATE;
      case "org.apache.kafka.connect.data.Time":
      case "io.debezium.time.Time":
        return Logical.TIME_MILLIS;
      case "io.debezium.time.MicroTime":
        return Logical.TIME_MICROS;
      case "io.debezium.time.NanoTime":
        return Logical.TIME_NANOS;
      case "org.apache.kafka.connect.data.Timestamp":
        return Logical.TIMESTAMP_MILLIS;
      // Debezium gives these for the database's types that have no zone.
      case "io.debezium.time.Timestamp":
        return Logical.LOCAL_TIMESTAMP_MILLIS;
      case "io.debezium.time.MicroTimestamp":
        return Logical.LOCAL_TIMESTAMP_MICROS;
      case "io.debezium.time.NanoTimestamp":
        return Logical.LOCAL_TIMESTAMP_NANOS;
      default:
        return Logical.NONE;
    }
  }
}
