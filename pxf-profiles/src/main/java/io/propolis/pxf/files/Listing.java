package io.propolis.pxf.files;

import io.propolis.pxf.hive.HivePartition;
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

  /** What lets a path through, or throws. */
  public interface Guard {
    Path check(Path path) throws IOException;
  }

  /**
   * Adds a file, or all under a folder but what is empty or has a name that starts with _ or a dot.
   */
  public void add(FileStatus found, @Nullable HivePartition partition, Guard guard)
      throws IOException {
    Path path = guard.check(found.getPath());
    if (found.isDirectory()) {
      for (FileStatus child : path.getFileSystem(conf).listStatus(path, Listing::isVisible)) {
        add(child, partition, guard);
      }
    } else if (found.getLen() > 0) {
      files.add(new Piece(path.toUri().toString(), 0, found.getLen(), partition));
    }
  }

  public static boolean isVisible(Path path) {
    return !path.getName().startsWith("_") && !path.getName().startsWith(".");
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
