package io.propolis.core.text;

/** When to give back an array that one large record has grown. */
public final class Buffers {
  /** An array up to this size is kept, as making it again would cost more than it saves. */
  public static final int LARGE = 4 << 20;

  private Buffers() {}

  public static boolean isWasteful(int capacity, int used) {
    return capacity > LARGE && used < capacity / 8;
  }
}
