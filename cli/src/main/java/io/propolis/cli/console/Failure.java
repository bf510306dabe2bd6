package io.propolis.cli.console;

/** Ends a command with one line for the user. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Failure(String message) {
    super(message);
  }
}
