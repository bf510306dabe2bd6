package io.propolis.avro.datum;

import io.propolis.core.UnplacedException;

/**
 * Bytes that are not a value of their schema, or are more than a limit allows. The caller says
 * where.
 */
public final class DatumException extends UnplacedException {
  private static final long serialVersionUID = 1L;

  public DatumException(String problem) {
    super(problem);
  }

  public static DatumException damaged(String how) {
    return new DatumException("the Avro data is cut or damaged: " + how);
  }
}
