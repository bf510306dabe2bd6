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

  @Override
  public final List<Fragment> getFragments() throws IOException {
    Request request = Request.of(context());
    List<Fragment> fragments = new ArrayList<>();
    for (List<Piece> pieces :
        profile.fragments(
            request.table, context().getFilterString(), context().getTotalSegments())) {
      // The agent makes this name the context's source, which a segment's first accessor then
      // reads.
      fragments.add(new Fragment(context().getDataSource(), new Pieces(pieces, request)));
    }
    return fragments;
  }

  @Override
  public final FragmentStats getFragmentStats() {
    throw new UnsupportedOperationException("Propolis has no statistics on fragments");
  }
}
