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
  ARRAY,
  MAP,
  STRUCT,
  UNION;

  public boolean isInteger() {
    return this == TINYINT || this == SMALLINT || this == INT || this == BIGINT;
  }

  public boolean isNumber() {
    return isInteger() || this == FLOAT || this == DOUBLE || this == DECIMAL;
  }

  public boolean isText() {
    return this == STRING || this == VARCHAR || this == CHAR;
  }

  public boolean isTime() {
    return this == DATE || this == TIMESTAMP || this == TIMESTAMPTZ;
  }

  public boolean isNested() {
    return this == ARRAY || this == MAP || this == STRUCT || this == UNION;
  }
}
