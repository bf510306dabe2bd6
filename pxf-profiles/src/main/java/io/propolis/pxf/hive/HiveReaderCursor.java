package io.propolis.pxf.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.hive.VectorAssigner;
import io.propolis.core.scan.BaseCursor;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Limits;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.table.ExternalTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Records from Hive's own readers: ORC, Parquet, text, RC and sequence files. As in Hive, an old
 * partition's columns match the table's by position, and Hive's converters give them its types.
 */
final class HiveReaderCursor extends BaseCursor {
  /** Fills one column from the SerDe's row. */
  private interface Filler {
    void fill(@Nullable Object record, ColumnVector vector, int row);
  }

  private final Piece piece;
  private final AbstractSerDe serDe;
  private final Table table;
  private final int[] sources;
  private final List<Filler> fillers = new ArrayList<>();
  private final HiveRecords records;
  private Projection projection = Projection.NONE;
  private long rowNumber;
  private @Nullable Object record;

  /** Takes the position in the table of each external column. */
  HiveReaderCursor(Piece piece, int[] wanted, ExternalTable external) throws IOException {
    super(Limits.DEFAULT);
    this.piece = piece;
    HivePartition partition = (HivePartition) piece.partition();
    ReaderSetup setup = new ReaderSetup(piece, external);
    List<Integer> positions =
        Arrays.stream(wanted)
            .filter(position -> position >= 0 && position < setup.stored.children().size())
            .distinct()
            .sorted()
            .boxed()
            .collect(toList());
    sources = Arrays.stream(wanted).map(positions::indexOf).toArray();
    table =
        new Table(
            ColumnType.struct(
                positions.stream().map(partition.columns.names()::get).collect(toList()),
                positions.stream()
                    .map(
                        i ->
                            converted(
                                setup.stored.children().get(i),
                                partition.columns.children().get(i)))
                    .collect(toList())),
            new TableProperties(Collections.emptyMap()),
            Engine.PLAIN);
    setup.checkReadable(positions);
    JobConf job = setup.job(positions);
    try {
      serDe = (AbstractSerDe) HiveRecords.create(partition.serDe, job);
      serDe.initialize(job, setup.properties(), null);
      StructObjectInspector row = (StructObjectInspector) serDe.getObjectInspector();
      for (Column column : table.row().children()) {
        fillers.add(filler(row, positions.get(column.index()), column, setup));
      }
    } catch (SerDeException e) {
      throw new IOException(e.getMessage(), e);
    }
    records = new HiveRecords(piece, partition, job, setup.orcInUtc);
  }

  /** The table's type, but a time that has become text stays a time, for the scan to print. */
  private static ColumnType converted(ColumnType stored, ColumnType declared) {
    if (stored.kind() != declared.kind() || !declared.kind().isNested()) {
      return stored.kind().isTime() && declared.kind().isText() ? stored : declared;
    }
    List<ColumnType> children = new ArrayList<>(declared.children());
    for (int i = 0; i < Math.min(children.size(), stored.children().size()); i++) {
      children.set(i, converted(stored.children().get(i), children.get(i)));
    }
    return declared.withChildren(children);
  }

  private Filler filler(StructObjectInspector row, int position, Column column, ReaderSetup setup) {

    StructField field = row.getAllStructFieldRefs().get(position);
    ObjectInspector given = field.getFieldObjectInspector();
    ColumnType type = setup.forLibrary(column.type());
    ObjectInspector inspector =
        HiveTypes.of(given).equals(type) ? given : HiveTypes.inspector(type);
    ObjectInspectorConverters.Converter converter =
        ObjectInspectorConverters.getConverter(given, inspector);
    VectorAssigner assigner = new VectorAssigner(column, inspector, table, setup.times);
    return (values, vector, slot) ->
        assigner.assign(converter.convert(row.getStructFieldData(values, field)), vector, slot);
  }

  /** The wanted columns that the files have. */
  ColumnType row() {
    return table.row().type();
  }

  /** For each wanted column, its index in the {@link #row}. */
  int[] sources() {
    return sources;
  }

  @Override
  public Plan plan(Projection wanted) {
    return () -> projection = wanted;
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) throws IOException {
    Writable next = records.next();
    if (next == null) {
      return false;
    }
    rowNumber++;
    faults.clear();
    try {
      record = serDe.deserialize(next);
      decodeAgain(columns, row);
    } catch (SerDeException e) {
      faults.malformed(table.row(), 0, "", Excerpt.printable(String.valueOf(e.getMessage())));
    }
    return true;
  }

  @Override
  public void decodeAgain(ColumnVector[] columns, int row) {
    faults.clear();
    for (Column column : table.row().children()) {
      if (projection.reads(column)) {
        fill(column, columns[column.index()], row);
      }
    }
  }

  private void fill(Column column, ColumnVector vector, int row) {
    try {
      fillers.get(column.index()).fill(record, vector, row);
      // The reader will use its writables again for the next record.
      memory.hold(Vectors.ownBytes(vector, row, row + 1));
    } catch (DataException e) {
      faults.invalid(column, 0, "a value", "is not of its own type (" + e.getMessage() + ")");
      Vectors.discard(vector, row);
    } catch (ClassCastException e) {
      throw new TableException(
          piece
              + ": the agent's Hive cannot read what the file has for column "
              + column
              + " as "
              + column.type()
              + ". Rewrite the file in Hive");
    }
  }

  @Override
  public String recordText() {
    return "row " + rowNumber;
  }

  @Override
  public String locate(int position) {
    return piece + ", row " + rowNumber;
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
