package io.propolis.cli.files;

import io.propolis.cli.console.Terminal;
import io.propolis.core.io.ByteSource;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** A bar on standard error, if that is a terminal and the work takes more than a moment. */
public final class Progress implements AutoCloseable {
  private static final long FIRST_NANOS = 700_000_000L;
  private static final long STEP_NANOS = 100_000_000L;
  private static final int WIDTH = 30;

  private final String task;
  private final long total;
  private long done;
  private long nextDraw = System.nanoTime() + FIRST_NANOS;
  private boolean drawn;

  /** A total of no bytes shows no bar. */
  public Progress(String task, long totalBytes) {
    this.task = task;
    this.total = Terminal.isStandardError() ? totalBytes : 0;
  }

  /** The file, with whatever is read of it counted. */
  public ByteSource watch(Source.DataFile file) {
    return new ByteSource() {
      @Override
      public String name() {
        return file.bytes().name();
      }

      @Override
      public @Nullable CompressionCodec codec() {
        return file.bytes().codec();
      }

      @Override
      public InputStream openAt(long offset) throws IOException {
        return new FilterInputStream(file.bytes().openAt(offset)) {
          @Override
          public int read(byte[] bytes, int start, int length) throws IOException {
            int count = in.read(bytes, start, length);
            advance(Math.max(count, 0));
            return count;
          }
        };
      }
    };
  }

  public void advance(long bytes) {
    done += bytes;
    if (total > 0 && System.nanoTime() - nextDraw >= 0) {
      double share = Math.min(1, (double) done / total);
      int filled = (int) (share * WIDTH);
      Terminal.ERR.printf(
          Locale.ROOT,
          "\r%s [%s%s] %3.0f%% of %,d MB",
          task,
          "#".repeat(filled),
          " ".repeat(WIDTH - filled),
          share * 100,
          total / 1_000_000);
      nextDraw = System.nanoTime() + STEP_NANOS;
      drawn = true;
    }
  }

  @Override
  public void close() {
    if (drawn) {
      Terminal.ERR.print("\r\u001b[K");
    }
  }
}
