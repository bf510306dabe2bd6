package io.propolis.avro.blob;

import static java.util.Objects.requireNonNull;

import io.propolis.core.DataException;
import io.propolis.core.scan.BaseCursor;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Makes a row of an id and a file's bytes, which it reads only if they are wanted. */
abstract class BlobCursor extends BaseCursor {

  final Configuration conf;
  private final Table table;

  private final ValueSink ids;
  private final ValueSink contents;
  private Projection projection = Projection.NONE;
  private Manifest.@Nullable Entry current;

  BlobCursor(Table table, Configuration conf) {
    super(table.limits());
    this.table = table;
    this.conf = conf;
    this.ids = ValueSink.of(table.row().child(0), table, table.timeZoneOr(Zone.UTC));
    this.contents = ValueSink.of(table.row().child(1), table, Zone.UTC);
  }

  /** Gives null at the end. */
  abstract Manifest.@Nullable Entry nextEntry() throws IOException;

  abstract long sizeOf(Manifest.Entry entry) throws IOException;

  final Manifest.Entry current() {
    return requireNonNull(current);
  }

  @Override
  public final Plan plan(Projection wanted) {
    return () -> projection = wanted;
  }

  @Override
  public final boolean next(ColumnVector[] columns, int row) throws IOException {
    current = nextEntry();
    if (current != null) {
      decode(columns, row);
    }
    return current != null;
  }

  @Override
  public final void decodeAgain(ColumnVector[] columns, int row) {
    try {
      decode(columns, row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void decode(ColumnVector[] columns, int row) throws IOException {
    Manifest.Entry entry = current();
    faults.clear();
    if (entry.file == null) {
      faults.malformed(table.row(), 0, Excerpt.of(entry.text), "expected id|file");
      return;
    }
    Column id = table.row().child(0);
    if (projection.reads(id) && !ids.putText(columns[0], row, entry.id)) {
      faults.invalid(id, 0, '"' + Excerpt.of(entry.id) + '"');
      Vectors.setNull(columns[0], row);
    }
    Column content = table.row().child(1);
    if (projection.reads(content)) {
      byte[] bytes = read(entry.file, sizeOf(entry));
      if (!contents.putBytes(columns[1], row, bytes, 0, bytes.length)) {
        faults.invalid(content, 0, "the content of " + Excerpt.of(entry.file.getName()));
        Vectors.setNull(columns[1], row);
      }
    }
  }

  private byte[] read(Path file, long size) throws IOException {
    if (size > table.limits().recordBytes()) {
      throw new DataException(
          locate(0)
              + ": "
              + table.limits().tooLarge(Excerpt.of(file.getName()) + ", with " + size + " bytes,"));
    }
    memory.hold(size);
    try (InputStream in = file.getFileSystem(conf).open(file)) {
      return IOUtils.toByteArray(in, (int) size);
    }
  }

  @Override
  public final String recordText() {
    return current().text;
  }
}
