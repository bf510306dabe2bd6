package io.propolis.core.compress;

import io.propolis.core.DataException;
import io.propolis.core.text.Excerpt;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.MemoryLimitException;

/** A file through its decompressor. Any failure is an error that names the file and the cause. */
final class DecompressedStream extends InputStream {
  /** Takes over the compressed stream. */
  interface Opener {
    InputStream open(InputStream compressed) throws IOException;
  }

  private final String name;
  private final String codec;
  private final Opener opener;
  private final InputStream compressed;
  private @Nullable InputStream content;
  private @Nullable IOException fileFailure;

  DecompressedStream(String name, InputStream file, String codec, Opener opener) {
    this.name = name;
    this.codec = codec;
    this.opener = opener;
    this.compressed =
        new BufferedInputStream(
            new org.apache.commons.io.input.ProxyInputStream(file) {
              @Override
              protected void handleIOException(IOException e) throws IOException {
                fileFailure = e;
                throw e;
              }
            },
            1 << 16);
  }

  String format() {
    return codec;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return IOUtils.read(this, one) == 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    try {
      if (content == null) {
        content = opener.open(compressed);
      }
      return content.read(bytes, offset, length);
    } catch (DataException e) {
      throw e;
    } catch (LinkageError e) {
      throw new DataException(
          name + ": " + codec + " needs a library that is not installed: " + e, e);
    } catch (Unsupported | MemoryLimitException e) {
      throw new DataException(
          name + ": cannot be read as " + codec + " here: " + e.getMessage(), e);
    } catch (IOException | RuntimeException e) {
      if (fileFailure != null) {
        throw fileFailure;
      }
      throw new DataException(
          name
              + ": cannot be decompressed as "
              + codec
              + ", and may be cut or damaged: "
              + Excerpt.printable(String.valueOf(e.getMessage())),
          e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (content != null) {
        content.close();
      }
    } finally {
      compressed.close();
    }
  }
}
