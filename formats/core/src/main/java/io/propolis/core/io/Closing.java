package io.propolis.core.io;

import java.io.Closeable;
import java.io.IOException;

/** Closes a resource if the work that was to take it over fails. */
public final class Closing {
  /** Work that gives the resource its owner. */
  public interface Handover<T> {
    T run() throws IOException;
  }

  private Closing() {}

  public static <T> T onFailure(Closeable resource, Handover<T> handover) throws IOException {
    try {
      return handover.run();
    } catch (IOException | RuntimeException e) {
      try {
        resource.close();
      } catch (IOException onClose) {
        e.addSuppressed(onClose);
      }
      throw e;
    }
  }
}
