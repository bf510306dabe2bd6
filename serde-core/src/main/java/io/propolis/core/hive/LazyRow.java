package io.propolis.core.hive;

import io.propolis.core.batch.FaultListener;
import io.propolis.core.batch.Faults;
import io.propolis.core.batch.RecordCursor;
import io.propolis.core.batch.TableScan;
import io.propolis.core.batch.Vectors;
import io.propolis.core.table.Table;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import java.io.IOException;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * The current row of a scan, as a list that converts a column or struct field only when it is asked
 * for one. Hive's hints about what it will ask can be wrong, so they only seed the projection: a
 * field outside it is added, and the record is decoded again. An invalid value fails the query only
 * when it is asked for.
 *
 * <p>Being a plain list, the row works with Hive's standard struct inspector, which Hive uses in
 * place of a SerDe's own when a table's partitions have different formats.
 */
public final class LazyRow {
  /** Each miss plans the decoders anew, so a query that keeps missing gets every column. */
  private static final int MAX_MISSES = 64;

  private final Column row;
  private final TableScan scan;
  private final ColumnVector[] columns;
  private final ColumnVector[] nestedColumns;
  private final Fields fields;
  private final boolean exact;
  private Projection projection;
  private int misses;
  private long rowNumber;

  public LazyRow(Table table, RecordCursor cursor, Configuration hints, FaultListener listener) {
    this(table, cursor, hinted(table.row(), hints), false, listener);
  }

  /**
   * Fields outside the projection are NULL, for a caller that asks for them only to throw them
   * away.
   */
  LazyRow(Table table, RecordCursor cursor, Projection exact, FaultListener listener) {
    this(table, cursor, exact, true, listener);
  }

  private LazyRow(
      Table table, RecordCursor cursor, Projection first, boolean exact, FaultListener listener) {
    this.exact = exact;
    row = table.row();
    projection = first;
    scan = new TableScan(table, cursor, projection, listener);
    columns = Vectors.createChildren(row.type(), 1);
    nestedColumns =
        row.children().stream()
            .filter(column -> column.kind().isNested())
            .map(column -> columns[column.index()])
            .toArray(ColumnVector[]::new);
    fields = new Fields(row, columns);
  }

  private static Projection hinted(Column row, Configuration hints) {
    Projection projection = Projection.NONE;
    for (String id : hints.getTrimmedStrings("hive.io.file.readcolumn.ids")) {
      if (id.matches("[0-9]{1,9}") && Integer.parseInt(id) < row.children().size()) {
        projection = projection.with(row.child(Integer.parseInt(id)));
      }
    }
    return projection;
  }

  public boolean next() throws IOException {
    rowNumber++;
    Vectors.rewind(nestedColumns, 0);
    return scan.next(columns, 0);
  }

  /** Writables that are valid until the next row. */
  public List<@Nullable Object> values() {
    return fields;
  }

  TableScan scan() {
    return scan;
  }

  private void prepare(Column field) {
    if (!projection.reads(field)) {
      projection = ++misses > MAX_MISSES ? Projection.all(row) : projection.with(field);
      scan.project(projection);
      scan.decodeAgain(columns, 0);
    }
    Faults faults = scan.faults();
    for (int i = 0; i < faults.size(); i++) {
      Column faulty = faults.get(i).column();
      if (field.kind() == Kind.STRUCT ? faulty == field : field.contains(faulty)) {
        scan.settle(faults.get(i));
      }
    }
  }

  private final class Fields extends AbstractList<@Nullable Object> implements RandomAccess {
    private final Column[] places;
    private final ColumnVector[] vectors;
    private final WritableReader[] readers;
    private final @Nullable Object[] values;
    private final long[] rowNumbers;

    Fields(Column struct, ColumnVector[] vectors) {
      this.places = struct.children().toArray(new Column[0]);
      this.vectors = vectors;
      this.readers =
          struct.children().stream()
              .map(field -> reader(field, vectors[field.index()]))
              .toArray(WritableReader[]::new);
      this.values = new Object[places.length];
      this.rowNumbers = new long[places.length];
    }

    private WritableReader reader(Column field, ColumnVector vector) {
      if (field.kind() != Kind.STRUCT) {
        return WritableReaders.of(field.type(), true);
      }
      Fields inner = new Fields(field, ((StructColumnVector) vector).fields);
      return (struct, slot) -> inner;
    }

    @Override
    public @Nullable Object get(int index) {
      if (exact && !projection.reads(places[index])) {
        return null;
      }
      if (rowNumbers[index] != rowNumber) {
        prepare(places[index]);
        values[index] = readers[index].readNullable(vectors[index], 0);
        rowNumbers[index] = rowNumber;
      }
      return values[index];
    }

    @Override
    public int size() {
      return places.length;
    }
  }
}
