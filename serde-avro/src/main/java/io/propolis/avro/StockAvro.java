package io.propolis.avro;

import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.type.ColumnType;
import java.util.List;
import java.util.Properties;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;

/**
 * Hive's own AvroSerDe, which has other types than ours for some logical types. Where a table has
 * one and a partition the other, Hive converts between them as CAST would, and so changes values.
 */
final class StockAvro {
  static final String SERDE = "org.apache.hadoop.hive.serde2.avro.AvroSerDe";

  private static final int PAGE = 300;

  private StockAvro() {}

  /** The columns that it makes of a schema. */
  static ColumnType columns(Schema schema, Configuration conf) {
    Properties properties = new Properties();
    properties.setProperty(SchemaFiles.LITERAL, schema.toString());
    try {
      AbstractSerDe serDe =
          (AbstractSerDe)
              org.apache.hadoop.util.ReflectionUtils.newInstance(conf.getClassByName(SERDE), null);
      // It leaves its schema in the settings.
      serDe.initialize(new Configuration(conf), properties, null);
      return HiveTypes.of(serDe.getObjectInspector());
    } catch (ClassNotFoundException | SerDeException e) {
      throw new TableException(
          "Hive's AvroSerDe, which the table has, does not take its schema: " + e.getMessage());
    }
  }

  /** It has none at all for a schema that it refuses, and then fails by itself. */
  static boolean hasOtherTypes(Schema schema, Configuration conf) {
    try {
      return !columns(schema, conf)
          .toString()
          .equalsIgnoreCase(SchemaTypes.ofRow(schema).toString());
    } catch (RuntimeException e) {
      return false;
    }
  }

  /** Looks through the partitions of a table of ours, while a query is planned. */
  static void refusePartitionsOf(String name) {
    try {
      Hive hive = Hive.get(false);
      org.apache.hadoop.hive.ql.metadata.Table table = hive.getTable(name);
      List<String> names =
          hive.getPartitionNames(table.getDbName(), table.getTableName(), (short) -1);
      for (int start = 0; start < names.size(); start += PAGE) {
        for (Partition partition :
            hive.getPartitionsByNames(
                table, names.subList(start, Math.min(names.size(), start + PAGE)))) {
          if (SERDE.equals(
              partition.getTPartition().getSd().getSerdeInfo().getSerializationLib())) {
            throw new TableException(
                "The partition "
                    + partition.getName()
                    + " still has Hive's AvroSerDe, whose types for this schema are not the"
                    + " table's, so values would change. Run ALTER TABLE "
                    + name
                    + " PARTITION ("
                    + String.join(", ", table.getPartColNames())
                    + ") SET FILEFORMAT PROPOLIS_AVRO");
          }
        }
      }
    } catch (HiveException e) {
      throw new TableException("Cannot check the partitions of " + name + ": " + e.getMessage());
    }
  }
}
