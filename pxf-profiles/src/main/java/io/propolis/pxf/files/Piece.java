package io.propolis.pxf.files;

import static java.util.Objects.requireNonNull;

import io.propolis.core.text.Excerpt;
import io.propolis.pxf.hive.HivePartition;
import java.net.URI;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A range of one file. Immutable, as the agent shares fragments between threads. */
public final class Piece {
  private final String path;
  private final long start;
  private final long length;
  private final @Nullable HivePartition partition;

  Piece(String path, long start, long length, @Nullable HivePartition partition) {
    this.path = path;
    this.start = start;
    this.length = length;
    this.partition = partition;
  }

  Piece part(long partStart, long partLength) {
    return new Piece(path, partStart, partLength, partition);
  }

  public Path path() {
    return new Path(URI.create(path));
  }

  public long start() {
    return start;
  }

  public long length() {
    return length;
  }

  /** For a file of a Hive table. */
  public HivePartition partition() {
    return requireNonNull(partition);
  }

  @Override
  public String toString() {
    return Excerpt.printable(path().toString()) + " [" + start + ", " + (start + length) + ")";
  }
}
