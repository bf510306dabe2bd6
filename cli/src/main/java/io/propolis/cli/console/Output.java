package io.propolis.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output as UTF-8, whatever libraries do to {@code System.out}. */
public final class Output {
  /** The reader has gone away, as {@code head} does. That ends the command, and is no error. */
  public static final class Closed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final OutputStream stream;

  public Output(OutputStream stream) {
    this.stream = new BufferedOutputStream(stream, 1 << 16);
  }

  public static Output standard() {
    return new Output(new FileOutputStream(FileDescriptor.out));
  }

  public void line(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    line(bytes, bytes.length);
  }

  public void line(byte[] bytes, int length) {
    try {
      stream.write(bytes, 0, length);
      stream.write('\n');
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** For output that is not lines. Closing it only flushes. */
  public OutputStream bytes() {
    return new OutputStream() {
      @Override
      public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        try {
          stream.write(bytes, offset, length);
        } catch (IOException e) {
          throw failure(e);
        }
      }

      @Override
      public void close() {
        Output.this.flush();
      }
    };
  }

  public void flush() {
    try {
      stream.flush();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static RuntimeException failure(IOException cause) {
    return "Broken pipe".equals(cause.getMessage())
        ? new Closed()
        : new Failure("cannot write the output: " + cause.getMessage());
  }
}
