package io.propolis.core.hive;

import static java.util.Objects.requireNonNull;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.hive.drift.Drift;
import io.propolis.core.hive.drift.Moment;
import io.propolis.core.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.session.SessionState;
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

    /** Throws {@link TableException} if Hive must not go on with what it is doing. */
    default void check(Moment moment) {}
  }

  /**
   * Hive's Table.getCols swallows every Exception, and DDL then says only that the table has no
   * columns.
   */
  private static final class RefusedDdl extends Error {
    private static final long serialVersionUID = 1L;

    RefusedDdl(TableException cause) {
      super(cause.getMessage(), cause);
    }
  }

  private static final String OURS = "io.propolis.";

  private @Nullable HiveTable definition;
  private @Nullable Binding binding;
  private @Nullable ObjectInspector inspector;
  private @Nullable RowBuffer written;
  private @Nullable TableException refusal;
  private boolean scanChecked;

  /** Throws {@link TableException} for a table that is wrong. It may add to {@code properties}. */
  protected abstract Binding bind(HiveTable table, Properties properties);

  /** Spark calls this one. Hive 4 does not declare it. */
  @Override
  @SuppressWarnings("deprecation")
  public final void initialize(@Nullable Configuration conf, Properties properties)
      throws SerDeException {
    try {
      Binding bound = bind(HiveTable.of(properties, conf), properties);
      if (properties.containsKey("partition_columns")) {
        // A partition that has Hive's AvroSerDe would respell them in the middle of
        // MapOperator.setChildren.
        HiveTable.declareColumns(properties, HiveTable.of(properties, conf).declaredColumns());
      }
      // Binding may have added to the properties.
      definition = HiveTable.of(properties, conf);
      inspector = HiveTypes.rowInspector(bound.table().row().type(), bound.comments());
      binding = bound;
      written = null;
      refusal = null;
    } catch (TableException e) {
      if (Moment.now() == Moment.STORING_TABLE) {
        refusal = e;
        return;
      }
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
    Properties own = partitionProperties != null ? partitionProperties : tableProperties;
    if (Moment.isInSession() && !own.getProperty(HiveTable.INPUT_FORMAT, OURS).startsWith(OURS)) {
      // LLAP would convert every column of such a file, and cache the values by the file alone
      // (SerDeEncodedDataReader).
      QuerySettings.get().setBoolean("hive.llap.io.encode.enabled", false);
    }
  }

  @Override
  public final ObjectInspector getObjectInspector() throws SerDeException {
    if (refusal != null) {
      throw new RefusedDdl(refusal);
    }
    Moment moment = Moment.now();
    try {
      check(moment, requireNonNull(binding), requireNonNull(definition));
    } catch (TableException e) {
      if (moment.isDdl()) {
        throw new RefusedDdl(e);
      }
      throw new SerDeException(e.getMessage());
    }
    return requireNonNull(inspector);
  }

  private void check(Moment moment, Binding bound, HiveTable table) {
    if (moment == Moment.PLANNING_SCAN && scanChecked) {
      return;
    }
    bound.check(moment);
    if (moment == Moment.STORING_TABLE) {
      Compaction.refuseLosses(table, bound.table());
    } else if (moment == Moment.PLANNING_SCAN) {
      scanChecked = true;
      if (String.valueOf(table.get(HiveTable.INPUT_FORMAT)).startsWith(OURS)
          && !Drift.isOnHivesClassPath()) {
        SessionState.getConsole()
            .printError(
                "WARNING: Propolis is not on Hive's own class path, so "
                    + table.name()
                    + " is read row by row, which is several times slower. Copy the jar to"
                    + " $HIVE_HOME/auxlib and restart Hive; ADD JAR and hive.aux.jars.path are not"
                    + " enough.");
      }
    }
  }

  /** For a record that another input format has read, and that this SerDe has no use for. */
  protected static TableException foreignRecord(Writable record, String otherwise) {
    // FetchOperator.needConversion gives the rows of a self-describing format to the table's SerDe.
    return new TableException(
        record.getClass().getName().endsWith(".OrcStruct")
            ? "Hive reads ORC partitions only in an ORC table. Run ALTER TABLE ... SET FILEFORMAT"
                + " ORC, under which the other partitions still read"
            : otherwise);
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
