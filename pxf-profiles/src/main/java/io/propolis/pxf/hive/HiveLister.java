package io.propolis.pxf.hive;

import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.TableException;
import io.propolis.core.filter.Filter;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.drift.Drift;
import io.propolis.core.io.FileLister;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.pxf.files.Listing;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.Cell;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Properties;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Lists a Hive table's files. It makes only the calls that metastores from 2.3 to 4 all answer. */
public final class HiveLister {
  private static final short ALL = -1;

  private final ExternalTable external;
  private final @Nullable Filter filter;
  private final Listing listing;

  private HiveLister(ExternalTable external, @Nullable String filter) {
    this.external = external;
    this.filter =
        filter == null || !external.pushesDown()
            ? null
            : FilterParser.parse(filter, external.columns());
    this.listing = new Listing(external.conf());
  }

  public static Listing list(ExternalTable external, @Nullable String filter) throws IOException {
    String[] name = external.source().replaceAll("^/+", "").split("\\.", -1);
    if (name.length > 2) {
      throw new TableException(
          Excerpt.of(external.source()) + " is not a Hive table's name: write table or db.table");
    }
    IMetaStoreClient client = connect(external.conf());
    try {
      return new HiveLister(external, filter)
          .list(
              client,
              client.getTable(name.length == 2 ? name[0] : "default", name[name.length - 1]));
    } catch (NoSuchObjectException e) {
      throw new TableException("The metastore has no table " + Excerpt.of(external.source()));
    } catch (TException e) {
      throw new TableException(
          "The metastore refused to describe "
              + Excerpt.of(external.source())
              + (String.valueOf(e.getMessage()).contains("capabilit")
                  ? ", which is transactional: "
                  : ": ")
              + e.getMessage());
    } finally {
      client.close();
    }
  }

  private static IMetaStoreClient connect(Configuration conf) throws IOException {
    // Without it, Hive would start an empty metastore of its own.
    if (conf.getTrimmed("hive.metastore.uris", "").isEmpty()) {
      throw new TableException(
          "The server has no hive.metastore.uris. Put hive-site.xml in its folder");
    }
    try {
      return Drift.newMetastoreClient(conf);
    } catch (ReflectiveOperationException e) {
      throw new IOException(
          "Cannot reach the metastore at "
              + conf.get("hive.metastore.uris")
              + ": "
              + String.valueOf(e.getCause()).split("\n", -1)[0],
          e);
    }
  }

  private Listing list(IMetaStoreClient client, org.apache.hadoop.hive.metastore.api.Table table)
      throws TException, IOException {
    refuseUnreadable(table);
    Properties properties = new Properties();
    properties.putAll(table.getSd().getSerdeInfo().getParameters());
    properties.putAll(table.getParameters());
    // The metastore keeps the old columns when a schema changes.
    Schema schema =
        SchemaFiles.declared(
            HiveTable.of(properties, external.conf()).properties(), external.conf());
    boolean avro =
        schema != null && table.getSd().getSerdeInfo().getSerializationLib().endsWith(".AvroSerDe");
    ColumnType columns =
        schema != null && avro
            ? SchemaTypes.ofRow(schema)
            : HivePartition.typeOf(table.getSd().getCols());
    HiveTable.declareColumns(properties, columns);
    properties.setProperty("avro.schema.literal", avro ? String.valueOf(schema) : "none");
    properties.remove("avro.schema.url");
    String selection = external.options().get("PARTITIONS");
    if (table.getPartitionKeysSize() == 0) {
      if (selection != null) {
        throw new TableException("PARTITIONS is set, but the table has none");
      }
      add(
          table.getSd(),
          new HivePartition(properties, columns, table.getSd(), Collections.emptyList(), null));
      return listing;
    }
    for (Partition partition :
        selection == null
            ? client.listPartitions(table.getDbName(), table.getTableName(), ALL)
            : client.listPartitionsByFilter(
                table.getDbName(), table.getTableName(), selection, ALL)) {
      add(
          partition.getSd(),
          new HivePartition(
              properties, columns, partition.getSd(), table.getPartitionKeys(), partition));
    }
    return listing;
  }

  private static void refuseUnreadable(org.apache.hadoop.hive.metastore.api.Table table) {
    String name = table.getDbName() + "." + table.getTableName();
    if ("VIRTUAL_VIEW".equals(table.getTableType())
        || "MATERIALIZED_VIEW".equals(table.getTableType())) {
      throw new TableException(name + " is a view, which only Hive can run");
    }
    if (Boolean.parseBoolean(table.getParameters().get("transactional"))) {
      throw new TableException(
          name + " is transactional: its files hold changes that only Hive can merge");
    }
    for (String key : Arrays.asList("storage_handler", "table_type")) {
      if (table.getParameters().containsKey(key)) {
        throw new TableException(
            name
                + " is not a plain folder of files, as its "
                + key
                + " is "
                + table.getParameters().get(key));
      }
    }
  }

  private void add(StorageDescriptor storage, HivePartition partition) throws IOException {
    Path folder = new Path(storage.getLocation());
    FileSystem fileSystem = folder.getFileSystem(external.conf());
    // Hive also reads a folder that is gone as no rows.
    if (mayMatch(partition) && fileSystem.exists(folder)) {
      listing.add(new FileLister(external.conf()), fileSystem.getFileStatus(folder), partition);
    }
  }

  private boolean mayMatch(HivePartition partition) {
    if (filter == null) {
      return true;
    }

    @Nullable ColumnVector[] values = new ColumnVector[external.columns().size()];
    for (int i = 0; i < external.columns().size(); i++) {
      PgColumn column = external.columns().get(i);
      Cell key = partition.key(column.name());
      Kind kind = column.type().kind();
      // A value that changes kind on the way is left to the database.
      if (key != null
          && (key.type.equals(column.type())
              || (key.type.kind().isInteger() && kind.isInteger())
              || (key.type.kind().isText() && kind.isText()))) {
        values[i] = key.vector;
      }
    }
    return filter.mayMatch(values, 0);
  }
}
