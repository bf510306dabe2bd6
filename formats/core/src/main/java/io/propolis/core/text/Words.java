package io.propolis.core.text;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.nio.ByteOrder;

/**
 * Reads and writes eight bytes at once, the first in the lowest bits. The JIT compiles a constant
 * handle to one instruction: a VarHandle from Java 9 on, and Unsafe on Java 8, where ByteBuffer
 * reads byte by byte.
 */
public final class Words {
  /** Times a byte, a word of eight such bytes. */
  public static final long ONES = 0x0101010101010101L;

  /** The top bit of each byte. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final boolean JAVA_8 =
      "1.8".equals(System.getProperty("java.specification.version"));
  private static final boolean BIG_ENDIAN = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN);
  private static final MethodHandle LOAD;
  private static final MethodHandle STORE;
  private static final long ARRAY_BASE;

  static {
    try {
      if (JAVA_8) {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        java.lang.reflect.Field instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        LOAD =
            MethodHandles.lookup()
                .unreflect(unsafe.getMethod("getLong", Object.class, long.class))
                .bindTo(instance.get(null));
        STORE =
            MethodHandles.lookup()
                .unreflect(unsafe.getMethod("putLong", Object.class, long.class, long.class))
                .bindTo(instance.get(null));
        ARRAY_BASE = unsafe.getField("ARRAY_BYTE_BASE_OFFSET").getInt(null);
      } else {
        Object view =
            MethodHandles.class
                .getMethod("byteArrayViewVarHandle", Class.class, ByteOrder.class)
                .invoke(null, long[].class, ByteOrder.nativeOrder());
        Class<?> mode = Class.forName("java.lang.invoke.VarHandle$AccessMode");
        Method handleOf =
            Class.forName("java.lang.invoke.VarHandle").getMethod("toMethodHandle", mode);
        LOAD = (MethodHandle) handleOf.invoke(view, mode.getField("GET").get(null));
        STORE = (MethodHandle) handleOf.invoke(view, mode.getField("SET").get(null));
        ARRAY_BASE = 0;
      }
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private Words() {}

  public static long get(byte[] bytes, int offset) {
    long word = JAVA_8 ? loadUnsafely(bytes, offset) : load(bytes, offset);
    return BIG_ENDIAN ? Long.reverseBytes(word) : word;
  }

  public static void put(byte[] bytes, int offset, long word) {
    long ordered = BIG_ENDIAN ? Long.reverseBytes(word) : word;
    if (JAVA_8) {
      storeUnsafely(bytes, offset, ordered);
    } else {
      store(bytes, offset, ordered);
    }
  }

  /** The top bit of a word's first zero byte. Bits above it mean nothing. */
  public static long firstZero(long word) {
    return (word - ONES) & ~word & HIGH_BITS;
  }

  /** Selects the first {@code count} bytes of a word: none below 1, and all from 8 on. */
  public static long mask(int count) {
    return count >= 8 ? -1L : (1L << (8 * Math.max(count, 0))) - 1;
  }

  /** Whether {@code bytes} has all of {@code prefix} at its start. It must be at least as long. */
  public static boolean startsWith(byte[] bytes, byte[] prefix) {
    long differences = 0;
    int at = 0;
    for (; at <= prefix.length - 8; at += 8) {
      differences |= get(bytes, at) ^ get(prefix, at);
    }
    for (; at < prefix.length; at++) {
      differences |= bytes[at] ^ prefix[at];
    }
    return differences == 0;
  }

  private static long load(byte[] bytes, int offset) {
    try {
      return (long) LOAD.invokeExact(bytes, offset);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static long loadUnsafely(byte[] bytes, int offset) {
    checkBounds(bytes, offset);
    try {
      return (long) LOAD.invokeExact((Object) bytes, ARRAY_BASE + offset);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static void store(byte[] bytes, int offset, long word) {
    try {
      STORE.invokeExact(bytes, offset, word);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static void storeUnsafely(byte[] bytes, int offset, long word) {
    checkBounds(bytes, offset);
    try {
      STORE.invokeExact((Object) bytes, ARRAY_BASE + offset, word);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static void checkBounds(byte[] bytes, int offset) {
    if ((offset | (bytes.length - 8 - offset)) < 0) {
      throw new ArrayIndexOutOfBoundsException(offset);
    }
  }
}
