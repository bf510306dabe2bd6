package io.propolis.pxf.hive;

import io.propolis.avro.CalendarSetting;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.io.Closing;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.table.Spelling;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.read.Cell;
import io.propolis.pxf.read.DecodedRows;
import io.propolis.pxf.read.JsonRows;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a piece of a Hive table, with its partition's values. Columns are found by name. */
public final class HiveRows implements Rows {
  private final Rows file;
  private final List<Cell> cells;

  private HiveRows(Rows file, List<Cell> cells) {
    this.file = file;
    this.cells = cells;
  }

  public static Rows open(ExternalTable external, Piece piece) throws IOException {
    HivePartition partition = piece.partition();
    Column row = Column.root(partition.columns);
    List<ColumnType> types = new ArrayList<>(partition.columns.children());

    int[] sources = new int[external.columns().size()];
    Map<Integer, Cell> keys = new HashMap<>();
    for (int i = 0; i < sources.length; i++) {
      PgColumn column = external.columns().get(i);
      Column source = row.field(column.name());
      Cell key = partition.key(column.name());
      if (source == null && key == null) {
        throw new TableException(
            "The Hive table has no column "
                + Excerpt.of(column.name())
                + ". Did you mean "
                + Spelling.nearest(column.name(), partition.columns.names())
                + "?");
      }
      if (key != null) {
        keys.put(i, key);
      }
      sources[i] = source != null && external.reads(column) ? source.index() : -1;
      // Our decoders can keep an instant as one, where Hive's type would make it a wall clock.
      if (source != null
          && source.kind() == Kind.TIMESTAMP
          && column.type().kind() == Kind.TIMESTAMPTZ) {
        types.set(source.index(), column.type());
      }
    }
    Rows file =
        openFile(external, piece, ColumnType.struct(partition.columns.names(), types), sources);
    List<Cell> cells = new ArrayList<>(file.cells());
    keys.forEach(cells::set);
    return new HiveRows(file, cells);
  }

  private static Rows openFile(ExternalTable external, Piece piece, ColumnType row, int[] sources)
      throws IOException {
    HivePartition partition = piece.partition();
    if (partition.reader == HivePartition.Reader.HIVES_OWN) {
      return new HiveReaderRows(piece, sources, external.conf());
    }
    HiveTable definition = HiveTable.of(partition.toProperties(), external.conf());

    Table table = external.toTable(row, partition.properties());
    if (partition.reader == HivePartition.Reader.JSON) {
      definition.refuseRecordDelimiter();
      return JsonRows.open(table, sources, piece, external.conf());
    }
    Table tolerant = table.tolerant();
    // The stock profile reads with Hive 2.3's own SerDe.
    WriterClock clock =
        WriterClock.of(
            external.isStock() ? Zone.ofJvm() : Zone.UTC,
            CalendarSetting.of(external.conf()),
            external.isStock());
    RecordCursor cursor =
        new AvroTable(
                tolerant, SchemaFiles.declared(definition.properties(), external.conf()), clock)
            .open(new HadoopFile(piece.path(), external.conf()), piece.start(), piece.length());
    return Closing.onFailure(cursor, () -> new DecodedRows(table, tolerant, cursor, sources));
  }

  @Override
  public List<Cell> cells() {
    return cells;
  }

  @Override
  public boolean next() throws IOException {
    return file.next();
  }

  @Override
  public @Nullable String rejection() {
    return file.rejection();
  }

  @Override
  public String locate() {
    return file.locate();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
