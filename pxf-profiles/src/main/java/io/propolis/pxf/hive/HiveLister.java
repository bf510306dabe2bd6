package io.propolis.pxf.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.io.FileLister;
import io.propolis.core.io.PartitionName;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.ColumnType;
import io.propolis.pxf.files.Listing;
import io.propolis.pxf.read.Reading;
import io.propolis.pxf.table.ExternalTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Lists a Hive table's files. */
public final class HiveLister {
  private final Reading reading;
  private final ExternalTable external;
  private final Metastore metastore;
  private final Table table;
  private final Properties properties = new Properties();
  private final ColumnType columns;
  private final Listing listing;

  private HiveLister(Reading reading, Metastore metastore, Table table) {
    this.reading = reading;
    this.external = reading.table;
    this.metastore = metastore;
    this.table = table;
    this.listing = new Listing(external);
    refuseUnreadable(table);
    properties.putAll(table.getSd().getSerdeInfo().getParameters());
    properties.putAll(table.getParameters());
    // The metastore keeps the old columns when a schema changes.
    Schema schema =
        SchemaFiles.declared(
            HiveTable.of(properties, external.conf()).properties(), external.conf());
    boolean avro =
        schema != null && table.getSd().getSerdeInfo().getSerializationLib().endsWith(".AvroSerDe");
    columns =
        schema != null && avro
            ? SchemaTypes.ofRow(schema)
            : HivePartition.typeOf(table.getSd().getCols());
    HiveTable.declareColumns(properties, columns);
    properties.setProperty("avro.schema.literal", avro ? String.valueOf(schema) : "none");
    properties.remove("avro.schema.url");
  }

  public static Listing list(Reading reading) throws IOException {
    String source = reading.table.source();
    String[] name = source.replaceAll("^/+", "").split("\\.", -1);
    if (name.length > 2) {
      throw new TableException(
          Excerpt.of(source) + " is not a Hive table's name: write table or db.table");
    }
    try (Metastore metastore = new Metastore(reading.table.conf())) {
      return new HiveLister(
              reading,
              metastore,
              metastore.table(name.length == 2 ? name[0] : "default", name[name.length - 1]))
          .list();
    } catch (NoSuchObjectException e) {
      throw new TableException("The metastore has no table " + Excerpt.of(source));
    } catch (TException e) {
      throw new TableException(
          "The metastore refused to describe "
              + Excerpt.of(source)
              + (String.valueOf(e.getMessage()).contains("capabilit")
                  ? ", which is transactional: "
                  : ": ")
              + (e.getMessage() != null
                  ? e.getMessage()
                  : "it hung up, as it does if it wants Kerberos and the server's hive-site.xml"
                      + " does not say so"));
    }
  }

  private Listing list() throws TException, IOException {
    String selection = external.options().get("PARTITIONS");
    if (table.getPartitionKeysSize() == 0) {
      if (selection != null) {
        throw new TableException("PARTITIONS is set, but the table has none");
      }
      add(table.getSd(), null);
    } else if (selection == null) {
      metastore.partitions(
          table,
          name ->
              mayMatch(
                  PartitionName.allIn(name).stream().map(PartitionName::value).collect(toList())),
          partition -> add(partition.getSd(), partition));
    } else {
      for (Partition partition : metastore.partitions(table, selection)) {
        if (mayMatch(partition.getValues())) {
          add(partition.getSd(), partition);
        }
      }
    }
    return listing;
  }

  private boolean mayMatch(List<String> values) {
    return external.filter() == null
        || reading.mayMatch(new PartitionKeys(table.getPartitionKeys(), values).byColumn(external));
  }

  private static void refuseUnreadable(Table table) {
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
    // Where Hive has no such format, Spark's HiveExternalCatalog stores an empty table of sequence
    // files in its place.
    String provider = table.getParameters().getOrDefault("spark.sql.sources.provider", "hive");
    if (!provider.equalsIgnoreCase("hive")
        && (String.valueOf(table.getSd().getInputFormat()).endsWith(".SequenceFileInputFormat")
            || String.valueOf(table.getSd().getLocation()).endsWith("-__PLACEHOLDER__"))) {
      throw new TableException(
          name
              + " was made by Spark with USING "
              + Excerpt.of(provider)
              + ", and Hive cannot read it. If it is JSON or Avro, read its folder with"
              + " propolis:json or propolis:avro");
    }
  }

  private void add(StorageDescriptor storage, @Nullable Partition partition)
      throws IOException, TException {
    Path folder = new Path(storage.getLocation());
    FileSystem fileSystem = folder.getFileSystem(external.conf());
    HivePartition described =
        new HivePartition(
            properties,
            columns,
            storage,
            partition,
            new PartitionKeys(
                table.getPartitionKeys(),
                partition == null ? Collections.emptyList() : partition.getValues()),
            HivePartition.dependsOnVersion(storage) ? metastore.generation() : 0);
    // Hive also reads a folder that is gone as no rows.
    if (fileSystem.exists(folder)) {
      listing.add(new FileLister(external.conf()), fileSystem.getFileStatus(folder), described);
    }
  }
}
