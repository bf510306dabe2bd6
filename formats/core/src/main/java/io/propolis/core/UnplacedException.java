package io.propolis.core;

/**
 * Data that cannot be read, found by code that does not know where the data is from. Whoever does
 * makes a {@link DataException} of it.
 */
public class UnplacedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String problem;

  public UnplacedException(String problem) {
    super(problem);
    this.problem = problem;
  }

  public final String problem() {
    return problem;
  }
}
