package io.propolis.pxf.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.core.io.HadoopFile;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.text.Excerpt;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.hash.MurmurHash;
import org.jspecify.annotations.Nullable;

/** A range of one file. Immutable, as the agent shares fragments between threads. */
public final class Piece {
  /** What the Hive profile knows of the folder that a file is in. */
  public interface Partition {}

  private final String path;
  private final long start;
  private final long length;
  private final @Nullable Partition partition;

  Piece(String path, long start, long length, @Nullable Partition partition) {
    this.path = path;
    this.start = start;
    this.length = length;
    this.partition = partition;
  }

  public static Piece whole(Path file, long length) {
    return new Piece(file.toUri().toString(), 0, length, null);
  }

  /** The same on every host. */
  int pathHash() {
    return MurmurHash.getInstance().hash(path().toUri().getPath().getBytes(UTF_8));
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

  public RecordCursor open(TableFormat format, Configuration conf) throws IOException {
    return format.open(new HadoopFile(path(), conf), start, length);
  }

  /** For a file of a Hive table. */
  public Partition partition() {
    return requireNonNull(partition);
  }

  @Override
  public String toString() {
    return Excerpt.printable(path().toString()) + " [" + start + ", " + (start + length) + ")";
  }
}
