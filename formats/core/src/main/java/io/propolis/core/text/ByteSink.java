package io.propolis.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;

/**
 * An in-memory stream whose bytes can be used where they lie. Unlike the JDK's, it takes no lock.
 */
public final class ByteSink extends OutputStream {
  private byte[] bytes;
  private int length;

  public ByteSink() {
    this(256);
  }

  public ByteSink(int capacity) {
    bytes = new byte[capacity];
  }

  /** The first {@link #length()} bytes are the content, until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public void reset() {
    if (Buffers.isWasteful(bytes.length, length)) {
      bytes = new byte[length];
    }
    length = 0;
  }

  /** Drops the end, or takes in what was put into {@link #reserve}d room. */
  public void setLength(int newLength) {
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
    reserve(1)[length++] = (byte) value;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int offset, int count) {
    System.arraycopy(source, offset, reserve(count), length, count);
    length += count;
  }

  public void writeAscii(String text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      bytes[length++] = (byte) text.charAt(i);
    }
  }

  /** Turns the UTF-8 from {@code start} on into another charset. */
  public void transcodeFrom(int start, Charset charset) {
    String text = new String(bytes, start, length - start, UTF_8);
    length = start;
    write(text.getBytes(charset));
  }

  /** Makes room for that many more bytes, and gives the array. */
  public byte[] reserve(int count) {
    return count <= bytes.length - length ? bytes : grow(count);
  }

  private byte[] grow(int count) {
    bytes =
        Arrays.copyOf(
            bytes, Math.max(Math.addExact(length, count), bytes.length + bytes.length / 2));
    return bytes;
  }
}
