package io.propolis.core.hive;

import static java.util.Objects.requireNonNull;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * What the SerDes of all formats share. It uses only the part of Hive's base class that every
 * version has.
 */
public abstract class PropolisSerDe extends AbstractSerDe {
  /** One format's side of a SerDe, for one table. */
  protected interface Binding {
    Table table();

    /** One for each column. */
    List<String> comments();

    /** The row in something that another input format has read. */
    List<@Nullable Object> read(Writable foreign) throws IOException;

    Writable write(ColumnVector[] columns) throws IOException;
  }

  private @Nullable HiveTable definition;
  private @Nullable Binding binding;
  private @Nullable ObjectInspector inspector;
  private @Nullable RowBuffer written;

  /** Throws {@link TableException} for a table that is wrong. It may add to {@code properties}. */
  protected abstract Binding bind(HiveTable table, Properties properties);

  /** Spark calls this one. Hive 4 does not declare it. */
  @Override
  @SuppressWarnings("deprecation")
  public final void initialize(@Nullable Configuration conf, Properties properties)
      throws SerDeException {
    try {
      Binding bound = bind(HiveTable.of(properties, conf), properties);
      definition = HiveTable.of(properties, conf);
      inspector = HiveTypes.rowInspector(bound.table().row().type(), bound.comments());
      binding = bound;
      written = null;
    } catch (TableException e) {
      throw new SerDeException(e.getMessage());
    }
  }

  /** Only the table's properties count, or rows and batches would disagree on old partitions. */
  @Override
  public final void initialize(
      @Nullable Configuration conf,
      Properties tableProperties,
      @Nullable Properties partitionProperties)
      throws SerDeException {
    initialize(conf, tableProperties);
  }

  @Override
  public final ObjectInspector getObjectInspector() {
    return requireNonNull(inspector);
  }

  @Override
  public final Object deserialize(Writable record) throws SerDeException {
    Binding bound = requireNonNull(binding);
    try {
      return record instanceof RowWritable
          ? ((RowWritable) record).reader().valuesFor(bound.table(), requireNonNull(definition))
          : bound.read(record);
    } catch (IOException | DataException | TableException e) {
      throw new SerDeException(e.getMessage(), e);
    }
  }

  @Override
  public final Writable serialize(Object row, ObjectInspector rowInspector) throws SerDeException {
    Binding bound = requireNonNull(binding);
    try {
      if (written == null || !written.takes(rowInspector)) {
        written = new RowBuffer(bound.table(), rowInspector);
      }
      return bound.write(written.hold(row));
    } catch (IOException | DataException | TableException e) {
      throw new SerDeException(e.getMessage(), e);
    }
  }

  @Override
  public final @Nullable SerDeStats getSerDeStats() {
    return null;
  }

  /** Without this, ALTER TABLE cannot add or change a column. */
  @Override
  public final boolean shouldStoreFieldsInMetastore(Map<String, String> tableParameters) {
    return true;
  }
}
