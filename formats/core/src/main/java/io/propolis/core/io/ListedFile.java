package io.propolis.core.io;

import io.propolis.core.DataException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * A file that was at least so long when it was listed. If it ends sooner, it has been cut or
 * replaced since, and rows would go missing with no other sign.
 */
public final class ListedFile implements ByteSource {
  private final ByteSource file;
  private final long minLength;

  /** {@link Long#MAX_VALUE} is how callers ask for all there is, and so promises nothing. */
  public ListedFile(ByteSource file, long minLength) {
    this.file = file;
    this.minLength = minLength == Long.MAX_VALUE ? 0 : minLength;
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public @Nullable CompressionCodec codec() {
    return file.codec();
  }

  public long length() {
    return minLength;
  }

  /** For a split that reads nothing itself, as another takes the whole file. */
  public void checkLength() throws IOException {
    try (InputStream in = openAt(Math.max(0, minLength - 1))) {
      IOUtils.read(in, new byte[1]);
    }
  }

  @Override
  public InputStream openAt(long start) throws IOException {
    try {
      return new org.apache.commons.io.input.ProxyInputStream(file.openAt(start)) {
        private long offset = start;

        @Override
        protected void afterRead(int count) {
          if (count < 0 && offset < minLength) {
            throw shorter();
          }
          offset += Math.max(count, 0);
        }
      };
    } catch (EOFException e) {
      throw shorter();
    }
  }

  private DataException shorter() {
    return new DataException(
        name()
            + ": the file is shorter than the "
            + minLength
            + " bytes that were listed, so it was cut or replaced during the query");
  }
}
