package io.propolis.core.json;

/**
 * Where the bytes stop being JSON. It has no stack trace, as every refill of a buffer throws one.
 */
public final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int position;
  private final String problem;
  private final boolean pastLimit;

  public SyntaxError(int position, String problem) {
    this(position, problem, false);
  }

  private SyntaxError(int position, String problem, boolean pastLimit) {
    super(problem, null, false, false);
    this.position = position;
    this.problem = problem;
    this.pastLimit = pastLimit;
  }

  /** The bytes may be JSON, but are more than a limit allows. No policy lets that pass. */
  public static SyntaxError pastLimit(int position, String problem) {
    return new SyntaxError(position, problem, true);
  }

  public int position() {
    return position;
  }

  public String problem() {
    return problem;
  }

  public boolean isPastLimit() {
    return pastLimit;
  }
}
