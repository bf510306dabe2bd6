package io.propolis.core.type;

/** The kinds of value that a column can hold. */
public enum Kind {
  BOOLEAN,
  TINYINT,
  SMALLINT,
  INT,
  BIGINT,
  FLOAT,
  DOUBLE,
  DECIMAL,
  STRING,
  VARCHAR,
  CHAR,
  BINARY,
  DATE,
  TIMESTAMP,
  TIMESTAMPTZ,
  VOID,
  /** A time of day. This and the next three are not Hive's, and their vectors hold their text. */
  TIME,
  UUID,
  /** A decimal of any precision; its size is 0 if it has no fixed scale either. */
  NUMERIC,
  JSON,
  /**
   * An instant, or a wall clock in a zone that only the engine knows. Its vector holds its text.
   */
  SESSION_TIME,
  ARRAY,
  MAP,
  STRUCT,
  UNION;

  public boolean isInteger() {
    return this == TINYINT || this == SMALLINT || this == INT || this == BIGINT;
  }

  public boolean isNumber() {
    return isInteger() || this == FLOAT || this == DOUBLE || this == DECIMAL || this == NUMERIC;
  }

  public boolean isText() {
    return this == STRING || this == VARCHAR || this == CHAR;
  }

  public boolean isTime() {
    return this == DATE || this == TIMESTAMP || this == TIMESTAMPTZ || this == SESSION_TIME;
  }

  /** Whether values that are not scalars fit it, as JSON. */
  public boolean holdsJson() {
    return isText() || this == JSON;
  }

  public boolean isNested() {
    return this == ARRAY || this == MAP || this == STRUCT || this == UNION;
  }
}
