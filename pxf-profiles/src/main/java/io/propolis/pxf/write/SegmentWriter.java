package io.propolis.pxf.write;

import io.propolis.core.type.Column;
import io.propolis.core.vector.Vectors;
import io.propolis.pxf.files.ServerPaths;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Writes what one segment sends for one statement. The file stays only if the stream ends cleanly,
 * and no other segment fails.
 */
public final class SegmentWriter {
  private final ExternalTable table;
  private final FileFormat format;
  private final Wire wire;
  private final StatementFiles files;
  private final Staging staging;

  /**
   * Makes the hidden file at once, while the agent would still try again after a Kerberos failure.
   */
  public SegmentWriter(ExternalTable table, FileFormat format, Wire wire, Statement statement)
      throws IOException {
    this.table = table;
    this.format = format;
    this.wire = wire;
    Path folder = new ServerPaths(table).resolve(table.source());
    FileSystem fileSystem = folder.getFileSystem(table.conf());
    this.files = new StatementFiles(fileSystem, folder, statement);
    this.staging = new Staging(fileSystem, files.open());
  }

  public void write(InputStream rows) throws IOException {
    try (Staging file = staging) {
      try (FileFormat.Output out = format.open(file.stream())) {
        copy(wire.reader(rows), out);
      }
      file.publish(files.visible(format.extension()));
      files.checkOthers();
    } catch (IOException | RuntimeException | Error e) {
      try {
        files.withdraw(String.valueOf(e.getMessage()));
      } catch (IOException second) {
        throw new IOException(
            e.getMessage() + ". Files of other segments may be left: " + second, e);
      }
      throw e;
    }
  }

  private void copy(Wire.Reader in, FileFormat.Output out) throws IOException {
    Column row = format.table().row();
    ColumnVector[] vectors = Vectors.createCompactChildren(row.type(), 1);
    int[] positions = format.positions();
    // A stock profile stores floats as they come.
    boolean shortFloats = table.isStock() || table.options().isOn("SHORT_FLOATS");
    PgValues[] columns = new PgValues[positions.length];
    Arrays.setAll(
        columns,
        i ->
            new PgValues(
                row.child(positions[i]),
                format.table(),
                table.columns().get(i).elementDelimiter(),
                shortFloats));
    for (@Nullable Object[] values = in.next(); values != null; values = in.next()) {
      Vectors.rewind(vectors, 0);
      for (int i = 0; i < columns.length; i++) {
        columns[i].put(values[i], vectors[positions[i]], 0);
      }
      out.write(vectors);
    }
  }
}
