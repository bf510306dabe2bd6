package io.propolis.avro.container;

import io.propolis.avro.datum.DatumException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/** The bytes of a container file outside its blocks, read with their offset in mind. */
final class ContainerInput implements Closeable {
  /** Small, so that the bulk of a block goes straight to where it is needed. */
  private static final int BUFFER_SIZE = 4096;

  private final InputStream in;
  private long offset;

  ContainerInput(InputStream in, long offset) {
    this.in = new BufferedInputStream(in, BUFFER_SIZE);
    this.offset = offset;
  }

  long offset() {
    return offset;
  }

  boolean atEnd() throws IOException {
    in.mark(1);
    boolean end = in.read() < 0;
    in.reset();
    return end;
  }

  /** Gives -1 at the end. */
  int read() throws IOException {
    offset++;
    return in.read();
  }

  long readLong() throws IOException {
    long zigzag = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = read();
      if (next < 0) {
        throw cut();
      }
      zigzag |= (long) (next & 0x7f) << shift;
      if (next < 0x80) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw DatumException.damaged("a number has more than 64 bits");
  }

  void readFully(byte[] bytes, int start, int length) throws IOException {
    if (IOUtils.read(in, bytes, start, length) < length) {
      throw cut();
    }
    offset += length;
  }

  byte[] readBytes(int length) throws IOException {
    byte[] bytes = new byte[length];
    readFully(bytes, 0, length);
    return bytes;
  }

  private static DatumException cut() {
    return DatumException.damaged("the file ends too soon");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
