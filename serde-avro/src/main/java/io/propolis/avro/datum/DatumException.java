package io.propolis.avro.datum;

/**
 * Bytes that are not a value of their schema, or are more than a limit allows. The caller says
 * where.
 */
public final class DatumException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String problem;

  public DatumException(String problem) {
    super(problem);
    this.problem = problem;
  }

  public static DatumException damaged(String how) {
    return new DatumException("the Avro data is cut or damaged: " + how);
  }

  public String problem() {
    return problem;
  }
}
