package io.propolis.core.hive;

import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** What the input formats give in row mode: a view of the reader's current row. */
public final class RowWritable implements Writable {
  private @Nullable RowRecordReader reader;

  void pointAt(RowRecordReader current) {
    reader = current;
  }

  /** The columns as Hive's writables, valid until the reader's next row. */
  public List<@Nullable Object> values() {
    return reader().values();
  }

  RowRecordReader reader() {
    return requireNonNull(reader, "No row has been read");
  }

  @Override
  public void write(DataOutput out) {
    throw notSerializable();
  }

  @Override
  public void readFields(DataInput in) {
    throw notSerializable();
  }

  private static UnsupportedOperationException notSerializable() {
    return new UnsupportedOperationException(
        "A RowWritable is a view of its reader. Write the items of values()");
  }
}
