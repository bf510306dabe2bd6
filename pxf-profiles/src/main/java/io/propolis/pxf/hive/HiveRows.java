package io.propolis.pxf.hive;

import io.propolis.avro.StockClock;
import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.io.Closing;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Spelling;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.json.table.JsonTable;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.read.Reading;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.read.ScanPlan;
import io.propolis.pxf.read.Stock;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.Cell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Opens a piece of a Hive table, with its partition's values. Columns are found by name. */
public final class HiveRows {
  private HiveRows() {}

  public static Rows open(Reading reading, Piece piece) throws IOException {
    ExternalTable external = reading.table;
    HivePartition partition = (HivePartition) piece.partition();
    Column row = Column.root(partition.columns);
    Map<Integer, Cell> keys = partition.keys.byColumn(external);
    int[] sources = new int[external.columns().size()];
    for (int i = 0; i < sources.length; i++) {
      PgColumn column = external.columns().get(i);
      Column source = row.field(column.name());
      if (source == null && !keys.containsKey(i)) {
        throw new TableException(
            "The Hive table has no column "
                + Excerpt.of(column.name())
                + ". Did you mean "
                + Spelling.nearest(column.name(), partition.columns.names())
                + "?");
      }
      boolean stored = source != null && source.index() < partition.ownColumns.children().size();
      sources[i] =
          source != null && stored && external.reads(column) ? source.index() : ScanPlan.NO_SOURCE;
    }
    return partition.reader == HivePartition.Reader.HIVES_OWN
        ? byHivesReader(reading, piece, sources, keys)
        : byOurDecoder(
            partition.reader == HivePartition.Reader.AVRO
                ? reading.beside(Stock.Reader.HIVE_AVRO)
                : reading,
            piece,
            sources,
            keys);
  }

  private static Rows byOurDecoder(
      Reading reading, Piece piece, int[] sources, Map<Integer, Cell> keys) throws IOException {
    ExternalTable external = reading.table;
    HivePartition partition = (HivePartition) piece.partition();
    // A stock SerDe looks for the names that the partition has, which may be older than the
    // table's.
    List<String> names = new ArrayList<>(partition.ownColumns.names());
    List<ColumnType> types = new ArrayList<>(partition.ownColumns.children());
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] != ScanPlan.NO_SOURCE) {
        types.set(
            sources[i],
            typeFor(
                external,
                external.columns().get(i),
                partition.columns.children().get(sources[i]),
                partition));
      }
    }
    ScanPlan plan =
        new ScanPlan(
            reading, ColumnType.struct(names, types), sources, partition.properties(), keys);
    return plan.over(
        piece.open(format(external, partition, plan.sourceTable()), external.conf()), piece);
  }

  private static ColumnType typeFor(
      ExternalTable external, PgColumn column, ColumnType declared, HivePartition partition) {
    if (external.isStock()) {
      // To Hive 2.3, the logical types that it does not know are numbers.
      return partition.reader == HivePartition.Reader.AVRO
              && column.type().kind().isInteger()
              && !declared.kind().isNumber()
          ? column.type()
          : declared;
    }
    // Our decoders can keep an instant as one, where Hive's type would make it a wall clock.
    boolean instants =
        declared.innermost().kind() == Kind.TIMESTAMP
            && column.type().innermost().kind() == Kind.TIMESTAMPTZ;
    return instants && (declared.kind() == Kind.ARRAY) == (column.type().kind() == Kind.ARRAY)
        ? column.readType(declared.dimensions())
        : declared;
  }

  private static TableFormat format(ExternalTable external, HivePartition partition, Table table) {
    HiveTable definition = HiveTable.of(partition.toProperties(), external.conf());
    if (partition.reader == HivePartition.Reader.JSON) {
      definition.refuseRecordDelimiter();
      return new JsonTable(table);
    }
    // The stock profile reads with Hive 2.3's own SerDe, which cannot read a table of ours.
    WriterClock clock =
        external.isStock() && !partition.serDe.startsWith("io.propolis.")
            ? WriterClock.imposed(Zone.ofJvm(), Calendar.HYBRID, true)
            : StockClock.of(table, external.conf());
    return new AvroTable(
        table, SchemaFiles.declared(definition.properties(), external.conf()), clock);
  }

  private static Rows byHivesReader(
      Reading reading, Piece piece, int[] wanted, Map<Integer, Cell> keys) throws IOException {
    HiveReaderCursor cursor = new HiveReaderCursor(piece, wanted, reading.table);
    return Closing.onFailure(
        cursor,
        () ->
            new ScanPlan(
                    reading, cursor.row(), cursor.sources(), policies(reading.table, piece), keys)
                .over(cursor, piece));
  }

  /** Such files hold the error column as data, so of that property only its policy is left. */
  private static Map<String, String> policies(ExternalTable external, Piece piece) {
    Table table =
        external.toTable(
            PgColumn.rowType(Collections.emptyList()),
            ((HivePartition) piece.partition()).properties());
    return table
        .properties()
        .with(TableProperties.INVALID, table.invalid().name())
        .without(TableProperties.ERROR_COLUMN::equals)
        .asMap();
  }
}
