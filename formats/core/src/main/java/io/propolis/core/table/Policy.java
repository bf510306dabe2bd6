package io.propolis.core.table;

/** What to do about a malformed record or an invalid value. */
public enum Policy {
  FAIL,
  NULL,
  SKIP
}
