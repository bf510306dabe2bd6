package io.propolis.core.compress;

import java.io.IOException;

/** Compressed data that may be sound, but needs what the reader does not have. */
public final class Unsupported extends IOException {
  private static final long serialVersionUID = 1L;

  Unsupported(String why) {
    super(why);
  }
}
