package io.propolis.pxf.read;

import io.propolis.pxf.files.Piece;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes through the pieces of a fragment, one open at a time. */
public final class FragmentRows implements Closeable {
  /** Opens the rows of one piece, or gives null if it has none. */
  public interface Opener {
    @Nullable Rows open(Piece piece) throws IOException;
  }

  private final Iterator<Piece> pieces;
  private final Opener opener;
  private @Nullable Rows current;

  public FragmentRows(List<Piece> pieces, Opener opener) {
    this.pieces = pieces.iterator();
    this.opener = opener;
  }

  /**
   * Moves to the next row, and gives what holds it; null at the end. It is a new object for each
   * piece.
   */
  public @Nullable Rows next() throws IOException {
    while (current == null || !current.next()) {
      close();
      if (!pieces.hasNext()) {
        return null;
      }
      current = opener.open(pieces.next());
    }
    return current;
  }

  @Override
  public void close() throws IOException {
    Rows open = current;
    current = null;
    if (open != null) {
      open.close();
    }
  }
}
