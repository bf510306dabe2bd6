package io.propolis.pxf.hive;

import io.propolis.avro.CalendarSetting;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.io.Closing;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Spelling;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.json.table.JsonTable;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.read.Reading;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.read.ScanPlan;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.Cell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opens a piece of a Hive table, with its partition's values. Columns are found by name. */
public final class HiveRows {
  private HiveRows() {}

  public static Rows open(Reading reading, Piece piece) throws IOException {
    ExternalTable external = reading.table;
    HivePartition partition = (HivePartition) piece.partition();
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
      sources[i] = source != null && external.reads(column) ? source.index() : ScanPlan.NO_SOURCE;
      // Our decoders can keep an instant as one, where Hive's type would make it a wall clock.
      if (source != null
          && source.kind() == Kind.TIMESTAMP
          && column.type().kind() == Kind.TIMESTAMPTZ) {
        types.set(source.index(), column.type());
      }
    }
    if (partition.reader == HivePartition.Reader.HIVES_OWN) {
      return byHivesReader(reading, piece, sources, keys);
    }
    ScanPlan plan =
        new ScanPlan(
            reading,
            ColumnType.struct(partition.columns.names(), types),
            sources,
            partition.properties(),
            keys,
            HostClock.WALL_CLOCK);
    return plan.over(
        piece.open(format(external, partition, plan.sourceTable()), external.conf()), piece);
  }

  private static TableFormat format(ExternalTable external, HivePartition partition, Table table) {
    HiveTable definition = HiveTable.of(partition.toProperties(), external.conf());
    if (partition.reader == HivePartition.Reader.JSON) {
      definition.refuseRecordDelimiter();
      return new JsonTable(table);
    }
    // The stock profile reads with Hive 2.3's own SerDe.
    WriterClock clock =
        WriterClock.of(
            external.isStock() ? Zone.ofJvm() : Zone.UTC,
            CalendarSetting.of(external.conf()),
            external.isStock());
    return new AvroTable(
        table, SchemaFiles.declared(definition.properties(), external.conf()), clock);
  }

  private static Rows byHivesReader(
      Reading reading, Piece piece, int[] wanted, Map<Integer, Cell> keys) throws IOException {
    HivePartition partition = (HivePartition) piece.partition();
    HiveReaderCursor cursor = new HiveReaderCursor(piece, wanted, reading.table.conf());
    return Closing.onFailure(
        cursor,
        () -> {
          // Such files hold the error column as data, so of that property only its policy is left.
          Table policies =
              reading.table.toTable(
                  PgColumn.rowType(Collections.emptyList()), partition.properties());
          Map<String, String> properties =
              policies
                  .properties()
                  .with(TableProperties.INVALID, policies.invalid().name())
                  .without(TableProperties.ERROR_COLUMN::equals)
                  .asMap();
          return new ScanPlan(
                  reading, cursor.row(), cursor.sources(), properties, keys, HiveTypes.clock())
              .over(cursor, piece);
        });
  }
}
