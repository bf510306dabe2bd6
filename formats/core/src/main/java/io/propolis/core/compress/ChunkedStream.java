package io.propolis.core.compress;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/** A stream whose content is made a chunk at a time, from another stream that it takes over. */
abstract class ChunkedStream extends InputStream {
  final InputStream in;

  /** The current chunk is from {@link #position} to {@link #limit}. */
  byte[] content = new byte[0];

  int position;
  int limit;

  ChunkedStream(InputStream in) {
    this.in = in;
  }

  /** Gives false at the end. A chunk may be empty. */
  abstract boolean nextChunk() throws IOException;

  /** Fills the start of the array, or gives false if the input has ended just here. */
  final boolean readOrEnd(byte[] bytes, int length) throws IOException {
    int first = in.read();
    if (first >= 0) {
      bytes[0] = (byte) first;
      readFully(bytes, 1, length - 1);
    }
    return first >= 0;
  }

  final void readFully(byte[] bytes, int offset, int length) throws IOException {
    if (IOUtils.read(in, bytes, offset, length) < length) {
      throw new EOFException("it ends inside a block");
    }
  }

  private boolean hasContent() throws IOException {
    while (position == limit) {
      if (!nextChunk()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public final int read() throws IOException {
    return hasContent() ? content[position++] & 0xff : -1;
  }

  @Override
  public final int read(byte[] bytes, int offset, int length) throws IOException {
    if (length > 0 && !hasContent()) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(content, position, bytes, offset, count);
    position += count;
    return count;
  }

  @Override
  public final void close() throws IOException {
    in.close();
  }
}
