package io.propolis.core.hive;

import io.propolis.core.TableException;
import io.propolis.core.io.Closing;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RecordReader;
import org.jspecify.annotations.Nullable;

/** Reads a split one row at a time: for fetch tasks, unvectorized operators and Spark. */
final class RowRecordReader implements RecordReader<NullWritable, Writable> {
  private final FileRange range;
  private final Function<HiveTable, TableFormat> define;
  private Table table;
  private LazyRow row;
  private @Nullable Table confirmed;
  private long rows;

  RowRecordReader(FileRange range, TableFormat format, Function<HiveTable, TableFormat> define)
      throws IOException {
    this.range = range;
    this.define = define;
    this.table = format.table();
    this.row = open(range, format);
  }

  private static LazyRow open(FileRange range, TableFormat format) throws IOException {
    RecordCursor cursor = range.open(format);
    return Closing.onFailure(
        cursor, () -> new LazyRow(format.table(), cursor, range.job(), range.counters()));
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    ((RowWritable) value).pointAt(this);
    rows++;
    return row.next();
  }

  List<@Nullable Object> values() {
    return row.values();
  }

  /**
   * The row under the SerDe's table. With no plan, a reader takes its table from the job, where the
   * session's settings or another table's can hide the right ones. Then it starts over.
   */
  List<@Nullable Object> valuesFor(Table expected, HiveTable definition) throws IOException {
    if (confirmed != expected) {
      if (!table.readsLike(expected)) {
        restart(define.apply(definition));
      }
      confirmed = expected;
    }
    return row.values();
  }

  private void restart(TableFormat format) throws IOException {
    row.scan().close();
    table = format.table();
    row = open(range, format);
    if (rows != 1 || !row.next()) {
      throw new TableException(
          "The job's settings hide the table's properties. Unset any that are named like them: "
              + table.properties());
    }
  }

  @Override
  public NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public Writable createValue() {
    return new RowWritable();
  }

  @Override
  public long getPos() {
    return row.scan().fileOffset();
  }

  @Override
  public float getProgress() {
    return range.progress(getPos());
  }

  @Override
  public void close() throws IOException {
    row.scan().logFaults();
    row.scan().close();
  }
}
