package io.propolis.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;

/**
 * An in-memory stream whose bytes can be used where they lie. Unlike the JDK's, it takes no lock.
 */
public final class ByteSink extends OutputStream {
  private byte[] bytes = new byte[256];
  private int length;

  /** The first {@link #length()} bytes are the content, until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void reset() {
    length = 0;
  }

  public void truncate(int newLength) {
    length = newLength;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, length);
  }

  public String text() {
    return new String(bytes, 0, length, UTF_8);
  }

  @Override
  public void write(int value) {
    reserve(1);
    bytes[length++] = (byte) value;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int offset, int count) {
    reserve(count);
    System.arraycopy(source, offset, bytes, length, count);
    length += count;
  }

  private void reserve(int count) {
    if (count > bytes.length - length) {
      bytes =
          Arrays.copyOf(
              bytes, Math.max(Math.addExact(length, count), bytes.length + bytes.length / 2));
    }
  }
}
