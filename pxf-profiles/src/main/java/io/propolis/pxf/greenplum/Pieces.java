package io.propolis.pxf.greenplum;

import io.propolis.core.TableException;
import io.propolis.pxf.files.Piece;
import java.util.List;
import org.greenplum.pxf.api.utilities.FragmentMetadata;

/** What a fragment is made of. */
final class Pieces implements FragmentMetadata {
  private final List<Piece> pieces;
  private final String listedWith;

  Pieces(List<Piece> pieces, Request request) {
    this.pieces = pieces;
    this.listedWith = request.listedWith;
  }

  List<Piece> forRequest(Request request) {
    if (!listedWith.equals(request.listedWith)) {
      throw new TableException(
          "The agent has this table's files cached from before its LOCATION changed. Run the query"
              + " in a new transaction");
    }
    return pieces;
  }
}
