package io.propolis.core;

/** Data that cannot be read or written without changing it. The message says where and why. */
public final class DataException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DataException(String message) {
    super(message);
  }

  /** Keeps the cause as suppressed, because hosts show users only the innermost message. */
  public DataException(String message, Throwable cause) {
    super(message);
    addSuppressed(cause);
  }
}
