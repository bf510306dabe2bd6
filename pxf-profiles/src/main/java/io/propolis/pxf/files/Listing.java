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
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/**
 * Collects files and cuts them into fragments of similar size. The result depends only on the
 * files, because every host lists for itself and the agent deals out fragments by position.
 */
public final class Listing {
  /** A setting of the server, which overrides the size that is chosen here. */
  private static final String FRAGMENT_BYTES = "pxf.propolis.fragment.bytes";

  private static final long MIN_BYTES = 4L << 20;
  private static final long MAX_BYTES = 128L << 20;
  private static final int FRAGMENTS_PER_SEGMENT = 4;

  private final Configuration conf;
  private final List<Piece> files = new ArrayList<>();

  public Listing(Configuration conf) {
    this.conf = conf;
  }

  /** Lists the files that a table's path or glob names. */
  public static Listing of(ExternalTable table) throws IOException {
    ServerPaths paths = new ServerPaths(table);
    Path pattern = paths.resolve(table.source());
    FileLister lister = new FileLister(table.conf(), paths::check);
    List<FileStatus> matches = lister.match(pattern);
    if (matches == null && !table.options().isOn("IGNORE_MISSING_PATH")) {
      throw new TableException(
          "There is nothing at "
              + Excerpt.printable(pattern.toString())
              + ". To read that as no rows, set IGNORE_MISSING_PATH=true");
    }
    Listing listing = new Listing(table.conf());
    for (FileStatus match : matches == null ? Collections.<FileStatus>emptyList() : matches) {
      listing.add(lister, match, null);
    }
    return listing;
  }

  /** Adds a file, or all under a folder. */
  public void add(FileLister lister, FileStatus found, Piece.@Nullable Partition partition)
      throws IOException {
    lister.walk(
        found,
        file ->
            files.add(new Piece(file.getPath().toUri().toString(), 0, file.getLen(), partition)));
  }

  /** Always at least one, though it may be empty. */
  public List<List<Piece>> fragments(int segments) {
    files.sort(Comparator.comparing(Piece::path));
    long total = files.stream().mapToLong(Piece::length).sum();
    long count = (long) FRAGMENTS_PER_SEGMENT * segments;
    long size =
        Math.max(
            1,
            conf.getLong(
                FRAGMENT_BYTES,
                Math.max(MIN_BYTES, Math.min(MAX_BYTES, (total + count - 1) / count))));
    CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
    List<List<Piece>> fragments = new ArrayList<>();
    List<Piece> current = new ArrayList<>();
    long room = size;
    for (Piece file : files) {
      boolean whole = codecs.getCodec(file.path()) != null;
      for (long start = 0; start < file.length(); ) {
        if (room <= 0) {
          fragments.add(Collections.unmodifiableList(current));
          current = new ArrayList<>();
          room = size;
        }
        long length = whole ? file.length() : Math.min(room, file.length() - start);
        current.add(file.part(start, length));
        start += length;
        room -= length;
      }
    }
    fragments.add(Collections.unmodifiableList(current));
    return fragments;
  }
}
