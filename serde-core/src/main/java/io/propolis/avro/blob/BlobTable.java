package io.propolis.avro.blob;

import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.io.ByteSource;
import io.propolis.core.scan.EmptyCursor;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;
import org.jspecify.annotations.Nullable;

/** One split of a table that has a row for each file, or for each line of a manifest. */
final class BlobTable implements TableFormat {
  static final String STAND_IN = "emptyFile";

  private final Table table;
  private final FileSplit split;
  private final Configuration conf;

  BlobTable(HiveTable definition, FileSplit split) {
    this.table = definition.toTable();
    // Not the whole check: a session can hide the table's properties from a fetch task's job.
    if (table.row().children().size() < 2) {
      throw wrongColumns();
    }
    this.split = split;
    this.conf = definition.conf();
  }

  static Table check(HiveTable definition) {
    Table table = definition.toTable();
    List<Column> columns = table.row().children();
    boolean fits =
        columns.size() == (table.errorColumn() == null ? 2 : 3)
            && (table.errorColumn() == null || table.errorColumn() == columns.get(2))
            && !columns.get(0).kind().isNested()
            && (columns.get(1).kind() == Kind.BINARY || columns.get(1).kind().isText());
    if (!fits) {
      throw wrongColumns();
    }
    table.properties().refuseJsonOnly();
    manifestIn(new Path("/"), table.properties());
    return table;
  }

  private static TableException wrongColumns() {
    return new TableException(
        "A PROPOLIS_BLOB table has two columns: the file's name or id, and a BINARY for its bytes."
            + " An error column may follow");
  }

  /**
   * On MapReduce, Utilities.createEmptyFile puts a file in the scratch folder for an empty table.
   */
  static boolean isHivesStandIn(Path file) {
    return file.toUri().getPath().matches(".*/hive_[^/]*/-mr-[0-9]+/[^/]+/" + STAND_IN);
  }

  static @Nullable Path manifestIn(Path folder, TableProperties properties) {
    String name = properties.get(TableProperties.MANIFEST);
    Path manifest = name == null ? null : Manifest.inside(folder, name.trim());
    if (name != null && manifest == null) {
      throw properties.wrong(
          TableProperties.MANIFEST, "it must name a file inside the table's location");
    }
    return manifest;
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public RecordCursor open(ByteSource file, long start, long length) throws IOException {
    if (isHivesStandIn(split.getPath())) {
      return new EmptyCursor();
    }
    if ((split instanceof ManifestSplit)
        != (table.properties().get(TableProperties.MANIFEST) != null)) {
      throw new TableException(
          "The job's " + TableProperties.MANIFEST + " is not the table's. Unset it in the session");
    }
    if (split instanceof ManifestSplit) {
      return new Lines((ManifestSplit) split);
    }
    return start == 0 ? new WholeFile(file.name()) : new EmptyCursor();
  }

  private final class WholeFile extends BlobCursor {
    private final String name;
    private boolean done;

    WholeFile(String name) {
      super(BlobTable.this.table, BlobTable.this.conf);
      this.name = name;
    }

    @Override
    Manifest.@Nullable Entry nextEntry() {
      Path file = split.getPath();
      Manifest.Entry entry = done ? null : new Manifest.Entry(0, name, file.getName(), file);
      done = true;
      return entry;
    }

    @Override
    long sizeOf(Manifest.Entry entry) throws IOException {
      return split.getPath().getFileSystem(conf).getFileStatus(split.getPath()).getLen();
    }

    @Override
    public String locate(int position) {
      return name;
    }

    @Override
    public void close() {}
  }

  private final class Lines extends BlobCursor {
    private final ManifestSplit lines;
    private final Manifest manifest;

    Lines(ManifestSplit lines) throws IOException {
      super(BlobTable.this.table, BlobTable.this.conf);
      this.lines = lines;
      this.manifest = new Manifest(lines.getPath(), lines.folder(), conf);
    }

    @Override
    Manifest.@Nullable Entry nextEntry() throws IOException {
      Manifest.Entry entry = manifest.next();
      while (entry != null && entry.line < lines.firstLine()) {
        entry = manifest.next();
      }
      return entry == null || entry.line > lines.lastLine() ? null : entry;
    }

    @Override
    long sizeOf(Manifest.Entry entry) throws IOException {
      return manifest.sizeOf(entry);
    }

    @Override
    public String locate(int position) {
      return manifest.locate(current().line);
    }

    @Override
    public void close() throws IOException {
      manifest.close();
    }
  }
}
