package io.propolis.pxf.greenplum;

import io.propolis.core.TableException;
import io.propolis.pxf.files.Piece;
import org.greenplum.pxf.api.utilities.FragmentMetadata;
import org.jspecify.annotations.Nullable;

/** What a fragment is: one piece, or nothing where it only keeps the others in their places. */
final class Share implements FragmentMetadata {
  private final @Nullable Piece piece;
  private final String listedWith;

  Share(@Nullable Piece piece, Request request) {
    this.piece = piece;
    this.listedWith = request.listedWith;
  }

  @Nullable Piece forRequest(Request request) {
    if (!listedWith.equals(request.listedWith)) {
      throw new TableException(
          "The agent has this table's files cached from before its LOCATION changed. Run the query"
              + " in a new transaction");
    }
    return piece;
  }
}
