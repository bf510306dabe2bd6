package org.greenplum.pxf.api.error;

/** Rejects one row. */
public class BadRecordException extends Exception {
  private static final long serialVersionUID = 1L;

  public BadRecordException(String message) {
    super(message);
  }
}
