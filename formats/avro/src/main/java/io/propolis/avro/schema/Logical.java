package io.propolis.avro.schema;

import static java.util.Objects.requireNonNull;

import io.propolis.core.time.EpochUnit;
import java.util.UUID;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The logical types of the specification, and Hive's two. */
public enum Logical {
  NONE("", null),
  DECIMAL("decimal", null, Schema.Type.BYTES, Schema.Type.FIXED),
  BIG_DECIMAL("big-decimal", null, Schema.Type.BYTES),
  UUID("uuid", null, Schema.Type.STRING, Schema.Type.FIXED),
  DATE("date", null, Schema.Type.INT),
  TIME_MILLIS("time-millis", EpochUnit.MILLIS, Schema.Type.INT),
  TIME_MICROS("time-micros", EpochUnit.MICROS, Schema.Type.LONG),
  /** Not in the specification: only Debezium's annotation gives it. */
  TIME_NANOS("time-nanos", EpochUnit.NANOS, Schema.Type.LONG),
  TIMESTAMP_MILLIS("timestamp-millis", EpochUnit.MILLIS, Schema.Type.LONG),
  TIMESTAMP_MICROS("timestamp-micros", EpochUnit.MICROS, Schema.Type.LONG),
  TIMESTAMP_NANOS("timestamp-nanos", EpochUnit.NANOS, Schema.Type.LONG),
  LOCAL_TIMESTAMP_MILLIS("local-timestamp-millis", EpochUnit.MILLIS, Schema.Type.LONG),
  LOCAL_TIMESTAMP_MICROS("local-timestamp-micros", EpochUnit.MICROS, Schema.Type.LONG),
  LOCAL_TIMESTAMP_NANOS("local-timestamp-nanos", EpochUnit.NANOS, Schema.Type.LONG),
  CHAR("char", null, Schema.Type.STRING),
  VARCHAR("varchar", null, Schema.Type.STRING);

  /** Arithmetic on wider decimals takes more than linear time. PostgreSQL declares none wider. */
  public static final int MAX_DECIMAL_DIGITS = 1000;

  private static final int UUID_BYTES = 16;

  private final String title;
  private final @Nullable EpochUnit unit;
  private final Schema.Type base;
  private final Schema.Type otherBase;

  Logical(String title, @Nullable EpochUnit unit, Schema.Type... bases) {
    this.title = title;
    this.unit = unit;
    this.base = bases.length == 0 ? Schema.Type.NULL : bases[0];
    this.otherBase = bases.length > 1 ? bases[1] : base;
  }

  /** One that is unknown or wrongly declared counts as none, as the specification asks. */
  public static Logical of(Schema schema) {
    String title = schema.getProp("logicalType");
    for (Logical logical : values()) {
      if (logical != TIME_NANOS && logical.title.equalsIgnoreCase(title) && logical.suits(schema)) {
        return logical;
      }
    }
    return NONE;
  }

  private boolean suits(Schema schema) {
    if (schema.getType() != base && schema.getType() != otherBase) {
      return false;
    }
    switch (this) {
      case DECIMAL:
        return precision(schema) >= Math.max(1, scale(schema))
            && scale(schema) >= 0
            && scale(schema) <= MAX_DECIMAL_DIGITS;
      case UUID:
        return schema.getType() == Schema.Type.STRING || schema.getFixedSize() == UUID_BYTES;
      case CHAR:
      case VARCHAR:
        return maxLength(schema) > 0;
      default:
        return true;
    }
  }

  /** The same kind of timestamp, in milli-, micro- or nanoseconds. */
  public Logical inUnit(EpochUnit other) {
    return valueOf(name().replace(unit().name(), other.name()));
  }

  /** Marks a new schema as being of this type. */
  public Schema create() {
    Schema schema = Schema.create(base);
    schema.addProp("logicalType", title);
    return schema;
  }

  public EpochUnit unit() {
    return requireNonNull(unit);
  }

  public boolean isDecimal() {
    return this == DECIMAL || this == BIG_DECIMAL;
  }

  public boolean isTimeOfDay() {
    return this == TIME_MILLIS || this == TIME_MICROS || this == TIME_NANOS;
  }

  public boolean isInstant() {
    return title.startsWith("timestamp-");
  }

  public boolean isWallClock() {
    return title.startsWith("local-");
  }

  public static int precision(Schema schema) {
    return number(schema, "precision");
  }

  public static int scale(Schema schema) {
    return number(schema, "scale");
  }

  public static int maxLength(Schema schema) {
    return number(schema, "maxLength");
  }

  /** Hive also takes these in quotes. */
  private static int number(Schema schema, String name) {
    Object value = schema.getObjectProp(name);
    return value == null
        ? 0
        : value.toString().matches("[0-9]{1,9}") ? Integer.parseInt(value.toString()) : -1;
  }
}
