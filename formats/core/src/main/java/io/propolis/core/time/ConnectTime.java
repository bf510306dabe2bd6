package io.propolis.core.time;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a number counts, by the name that Kafka Connect or Debezium gives to its schema. */
public enum ConnectTime {
  DATE(null, "org.apache.kafka.connect.data.Date", "io.debezium.time.Date"),
  TIME_MILLIS(EpochUnit.MILLIS, "org.apache.kafka.connect.data.Time", "io.debezium.time.Time"),
  TIME_MICROS(EpochUnit.MICROS, "io.debezium.time.MicroTime"),
  TIME_NANOS(EpochUnit.NANOS, "io.debezium.time.NanoTime"),
  TIMESTAMP_MILLIS(EpochUnit.MILLIS, "org.apache.kafka.connect.data.Timestamp"),

  /** Debezium gives this and the next two for the database's types that have no zone. */
  LOCAL_TIMESTAMP_MILLIS(EpochUnit.MILLIS, "io.debezium.time.Timestamp"),
  LOCAL_TIMESTAMP_MICROS(EpochUnit.MICROS, "io.debezium.time.MicroTimestamp"),
  LOCAL_TIMESTAMP_NANOS(EpochUnit.NANOS, "io.debezium.time.NanoTimestamp");

  private final @Nullable EpochUnit unit;
  private final String name;
  private final String otherName;

  ConnectTime(@Nullable EpochUnit unit, String... names) {
    this.unit = unit;
    this.name = names[0];
    this.otherName = names[names.length - 1];
  }

  public static @Nullable ConnectTime named(@Nullable String schemaName) {
    for (ConnectTime time : values()) {
      if (time.name.equals(schemaName) || time.otherName.equals(schemaName)) {
        return time;
      }
    }
    return null;
  }

  /** Null for a time of day, which most engines lack. */
  public @Nullable ColumnType type() {
    if (unit == null) {
      return ColumnType.of(Kind.DATE);
    }
    return name().startsWith("TIME_")
        ? null
        : ColumnType.time(
            this == TIMESTAMP_MILLIS ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP, unit.digits());
  }

  /** Its unit, as a list of time formats spells it. */
  public String formats() {
    return unit == null ? "days" : unit.name().toLowerCase(Locale.ROOT);
  }
}
