package io.propolis.pxf.write;

import io.propolis.core.io.Closing;
import io.propolis.core.type.Column;
import io.propolis.core.vector.Vectors;
import io.propolis.pxf.files.ServerPaths;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Writes what one segment sends for one statement. The file gets its name only if the stream ends
 * cleanly.
 */
public final class SegmentWriter {
  private final FileFormat format;
  private final Wire wire;
  private final Path target;
  private final FileSystem fileSystem;

  /** The name must be unique to the transaction, the statement and the segment. */
  public SegmentWriter(ExternalTable table, FileFormat format, Wire wire, String name)
      throws IOException {
    this.format = format;
    this.wire = wire;
    ServerPaths paths = new ServerPaths(table);
    this.target = paths.check(new Path(paths.resolve(table.source()), name + format.extension()));
    this.fileSystem = target.getFileSystem(table.conf());
  }

  public void write(InputStream rows) throws IOException {
    Path hidden = new Path(target.getParent(), "." + target.getName() + ".tmp");
    OutputStream file = fileSystem.create(hidden, false);
    Closing.onFailure(
        () -> fileSystem.delete(hidden, false),
        () -> {
          try (FileFormat.Output out = Closing.onFailure(file, () -> format.open(file))) {
            copy(wire.reader(rows), out);
          }
          if (fileSystem.exists(target) || !fileSystem.rename(hidden, target)) {
            throw new IOException("Cannot give the file its name, " + target);
          }
          return target;
        });
  }

  private void copy(Wire.Reader in, FileFormat.Output out) throws IOException {
    Column row = format.table().row();
    ColumnVector[] vectors = Vectors.createCompactChildren(row.type(), 1);
    PgValues[] columns =
        row.children().stream()
            .map(column -> new PgValues(column, format.table()))
            .toArray(PgValues[]::new);
    for (@Nullable Object[] values = in.next(); values != null; values = in.next()) {
      Vectors.rewind(vectors, 0);
      for (int i = 0; i < columns.length; i++) {
        columns[i].put(values[i], vectors[i], 0);
      }
      out.write(vectors);
    }
  }
}
