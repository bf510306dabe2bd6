package io.propolis.pxf.read;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of the piece that a fragment is. */
public final class FragmentRows implements Closeable {
  /** By these words the agent knows a failure that is worth another try. */
  private static final String KERBEROS_FAILURE = "GSS initiate failed";

  /** Opens the rows of the piece, or gives null if it has none. */
  public interface Opener {
    @Nullable Rows open() throws IOException;
  }

  private @Nullable Rows rows;
  private @Nullable IOException failure;

  /**
   * Throws only what the agent tries again. Any other failure waits for {@link #next}, whose caller
   * can still tell the database why.
   */
  public FragmentRows(Opener opener) throws IOException {
    try {
      rows = opener.open();
    } catch (IOException | RuntimeException e) {
      failure = fatal(e);
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (String.valueOf(cause.getMessage()).contains(KERBEROS_FAILURE)) {
          throw new IOException(cause.getMessage(), e);
        }
      }
    }
  }

  /** Moves to the next row, and gives what holds it; null at the end. */
  public @Nullable Rows next() throws IOException {
    if (failure != null) {
      throw failure;
    }
    try {
      return rows != null && rows.next() ? rows : null;
    } catch (IOException | RuntimeException e) {
      failure = fatal(e);
      throw failure;
    }
  }

  /** A plain IOException, because the agent takes EOFException and some others for one bad row. */
  public static IOException fatal(Exception cause) {
    boolean ours = cause instanceof DataException || cause instanceof TableException;
    return new IOException(ours ? cause.getMessage() : cause.toString(), cause);
  }

  @Override
  public void close() throws IOException {
    if (rows != null) {
      rows.close();
    }
  }
}
