package io.propolis.core.hive;

import io.propolis.core.DataException;
import io.propolis.core.hive.drift.Moment;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Table;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import java.io.IOException;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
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
  private final Scan scan;
  private final Batch batch;
  private final Fields fields;
  private final boolean exact;
  private Projection projection;
  private boolean faulty;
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
    scan = ScanRequest.of(projection).heardBy(listener).inMemory(table, cursor);
    batch = new Batch(Vectors.createChildren(row.type(), 1), 1);
    fields = new Fields(row, batch.columns());
  }

  private static Projection hinted(Column row, Configuration hints) {
    Projection projection = Projection.NONE;
    for (String id : hints.getTrimmedStrings("hive.io.file.readcolumn.ids")) {
      if (id.matches("[0-9]{1,9}") && Integer.parseInt(id) < row.children().size()) {
        projection = with(projection, row.child(Integer.parseInt(id)));
      }
    }
    return projection;
  }

  /** A struct's fields are asked for one by one, but a list or map is handed over whole. */
  private static Projection with(Projection projection, Column place) {
    return place.kind() == Kind.STRUCT ? projection.with(place) : projection.withAll(place);
  }

  public boolean next() throws IOException {
    rowNumber++;
    boolean found = scan.nextRow(batch);
    faulty = scan.rowHasFaults();
    return found;
  }

  /** Writables that are valid until the next row. */
  public List<@Nullable Object> values() {
    return fields;
  }

  Scan scan() {
    return scan;
  }

  private void prepare(Column field) {
    if (!projection.reads(field)) {
      projection = ++misses > MAX_MISSES ? Projection.all(row) : with(projection, field);
      scan.project(projection);
      scan.decodeRowAgain(batch);
      faulty = scan.rowHasFaults();
    }
    if (faulty) {
      try {
        scan.settle(field);
      } catch (DataException e) {
        if (Moment.isInSession()) {
          LazyRow.<RuntimeException>throwUndeclared(new HiveException(e.getMessage(), e));
        }
        throw e;
      }
    }
  }

  /**
   * Of any other exception in a fetch, SelectOperator tells the client only "Error evaluating" and
   * the column.
   */
  @SuppressWarnings("unchecked")
  private static <E extends Exception> void throwUndeclared(HiveException failure) throws E {
    throw (E) failure;
  }

  private final class Fields extends AbstractList<@Nullable Object> implements RandomAccess {
    private final Field[] members;

    Fields(Column struct, ColumnVector[] vectors) {
      members =
          struct.children().stream()
              .map(column -> new Field(column, vectors[column.index()]))
              .toArray(Field[]::new);
    }

    @Override
    public @Nullable Object get(int index) {
      return members[index].get();
    }

    @Override
    public int size() {
      return members.length;
    }
  }

  private final class Field {
    private final Column column;
    private final ColumnVector vector;
    private final boolean[] isNull;
    private final WritableReader reader;
    private boolean decoded;
    private @Nullable Object value;
    private long valueRow;

    Field(Column column, ColumnVector vector) {
      this.column = column;
      this.vector = vector;
      this.isNull = vector.isNull;
      if (column.kind() == Kind.STRUCT) {
        Fields inner = new Fields(column, ((StructColumnVector) vector).fields);
        reader = (struct, slot) -> inner;
      } else {
        reader = WritableReaders.of(column.type(), true);
      }
    }

    @Nullable Object get() {
      if (isNull[0] && decoded && !faulty) {
        return null;
      }
      if (valueRow == rowNumber) {
        return value;
      }
      if (!decoded || faulty) {
        if (exact && !projection.reads(column)) {
          return null;
        }
        prepare(column);
        decoded = true;
      }
      value = isNull[0] ? null : reader.read(vector, 0);
      valueRow = rowNumber;
      return value;
    }
  }
}
