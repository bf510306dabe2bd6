package io.propolis.pxf.files;

import io.propolis.core.TableException;
import io.propolis.core.io.FileLister;
import io.propolis.core.text.Excerpt;
import io.propolis.pxf.table.ExternalTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/**
 * Collects files, cuts them into pieces and deals those to the segments. Every host lists for
 * itself, and not at the same moment. So where a piece starts and who reads it depend only on its
 * file's path: not on other files, nor on the length, which grows while a file is written.
 */
public final class Listing {
  /** A setting of the server, which gives all pieces one size. */
  private static final String PIECE_BYTES = "pxf.propolis.fragment.bytes";

  private static final long MIN_BYTES = 8L << 20;

  /** Pieces grow along a file, but stay this many times smaller than a segment's share so far. */
  private static final int SHARE_PER_PIECE = 5;

  private final ExternalTable table;
  private final List<Piece> files = new ArrayList<>();

  public Listing(ExternalTable table) {
    this.table = table;
  }

  /** Lists the files that a table's path or glob names, in the folders that are wanted. */
  public static Listing of(ExternalTable table, Predicate<Path> wanted) throws IOException {
    ServerPaths paths = new ServerPaths(table);
    Path pattern = paths.resolve(table.source());
    FileLister lister =
        new FileLister(
            table.conf(),
            found -> {
              Path path = paths.check(found.getPath());
              return !found.isDirectory() || wanted.test(path);
            });
    List<FileStatus> matches = lister.match(pattern);
    if (matches == null && !table.options().isOn("IGNORE_MISSING_PATH")) {
      throw new TableException(
          "There is nothing at "
              + Excerpt.printable(pattern.toString())
              + ". To read that as no rows, set IGNORE_MISSING_PATH=true");
    }
    Listing listing = new Listing(table);
    for (FileStatus match : matches == null ? Collections.<FileStatus>emptyList() : matches) {
      listing.add(lister, match, null);
    }
    return listing;
  }

  /** Adds a file, or all under a folder. */
  public void add(FileLister lister, FileStatus found, Piece.@Nullable Partition partition)
      throws IOException {
    lister.walk(found, file -> add(file.getPath(), file.getLen(), partition));
  }

  public boolean add(Path file, long length, Piece.@Nullable Partition partition) {
    return files.add(new Piece(file.toUri().toString(), 0, length, partition));
  }

  /**
   * A list for each segment. A file's pieces go round the segments, from one that its path picks.
   */
  public List<List<Piece>> dealTo(int segments) {
    files.sort(Comparator.comparing(Piece::path));
    List<List<Piece>> shares = new ArrayList<>();
    while (shares.size() < segments) {
      shares.add(new ArrayList<>());
    }
    long fixed = table.conf().getLong(PIECE_BYTES, 0);
    boolean identified = !table.options().get("IDENTIFIER", "").isEmpty();
    CompressionCodecFactory codecs = new CompressionCodecFactory(table.conf());
    for (Piece file : files) {
      boolean whole = identified || codecs.getCodec(file.path()) != null;
      int segment = Math.floorMod(file.pathHash(), segments);
      for (long start = 0; start < file.length(); segment = (segment + 1) % segments) {
        long size = fixed > 0 ? fixed : Math.max(MIN_BYTES, start / segments / SHARE_PER_PIECE);
        long length = whole ? file.length() : Math.min(size, file.length() - start);
        shares.get(segment).add(file.part(start, length));
        start += length;
      }
    }
    return shares;
  }
}
