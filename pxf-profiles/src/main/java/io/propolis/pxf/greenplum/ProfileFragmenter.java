package io.propolis.pxf.greenplum;

import io.propolis.pxf.Profile;
import io.propolis.pxf.files.Piece;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.greenplum.pxf.api.model.Fragment;
import org.greenplum.pxf.api.model.FragmentStats;
import org.greenplum.pxf.api.model.Fragmenter;

/** The fragmenters. The profile files name the nested classes. */
public abstract class ProfileFragmenter extends ProfilePlugin implements Fragmenter {
  /** For Avro files. */
  public static final class Avro extends ProfileFragmenter {
    public Avro() {
      super(Profile.AVRO);
    }
  }

  /** For JSON files. */
  public static final class Json extends ProfileFragmenter {
    public Json() {
      super(Profile.JSON);
    }
  }

  /** For Hive tables. */
  public static final class Hive extends ProfileFragmenter {
    public Hive() {
      super(Profile.HIVE);
    }
  }

  private final Profile profile;

  private ProfileFragmenter(Profile profile) {
    this.profile = profile;
  }

  /**
   * The agent deals fragments to the segments in turn, so each round has one from every segment's
   * share. Each piece is a fragment, as only the opening of one is tried again after a Kerberos
   * failure.
   */
  @Override
  public final List<Fragment> getFragments() throws IOException {

    Request request = Request.of(context());
    List<List<Piece>> shares = request.reader(profile).dealTo(context().getTotalSegments());
    int rounds = shares.stream().mapToInt(List::size).max().orElse(0);
    List<Fragment> fragments = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      for (List<Piece> share : shares) {
        Piece piece = round < share.size() ? share.get(round) : null;
        // A sample is taken by position, and must not be of empty fragments.
        if (piece != null || !request.isSample) {
          // The agent makes this name the context's source, which a segment's first accessor then
          // reads.
          fragments.add(new Fragment(context().getDataSource(), new Share(piece, request)));
        }
      }
    }
    return fragments;
  }

  @Override
  public final FragmentStats getFragmentStats() {
    throw new UnsupportedOperationException("Propolis has no statistics on fragments");
  }
}
