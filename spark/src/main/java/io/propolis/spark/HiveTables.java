package io.propolis.spark;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.CalendarSetting;
import io.propolis.core.io.FileLister;
import io.propolis.core.table.TableProperties;
import io.propolis.spark.drift.ByName;
import io.propolis.spark.drift.Scala;
import io.propolis.spark.table.Format;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Reads the tables that Hive has declared with our formats through the data sources. It runs once
 * partitions are pruned, and leaves to the SerDes a scan that Spark's file index would get wrong.
 */
final class HiveTables extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return Planning.rewrite(
        plan, node -> node instanceof HiveTableRelation ? convert((HiveTableRelation) node) : node);
  }

  private static LogicalPlan convert(HiveTableRelation relation) {
    CatalogTable table = relation.tableMeta();
    Format format = formatOf(table.storage());
    if (format == null) {
      return relation;
    }
    SparkSession session = SparkSession.active();
    Configuration conf = session.sessionState().newHadoopConf();
    if (!storagesOf(relation, session).stream()
        .allMatch(storage -> formatOf(storage) == format && isFlat(storage, conf))) {
      return relation;
    }
    Map<String, String> properties =
        new HashMap<>(new TableProperties(Scala.fromMap(table.storage().properties())).asMap());
    properties.putAll(new TableProperties(Scala.fromMap(table.properties())).asMap());
    HadoopFsRelation files =
        new HadoopFsRelation(
            new CatalogFileIndex(
                session,
                table,
                relation
                    .computeStats()
                    .sizeInBytes()
                    .bigInteger()
                    .min(BigInteger.valueOf(Long.MAX_VALUE))
                    .longValue()),
            table.partitionSchema(),
            table.dataSchema(),
            Option.empty(),
            (format == Format.JSON ? new JsonSource() : new AvroSource())
                .forHiveTable(CalendarSetting.of(conf)),
            Scala.toMap(properties),
            session);
    LogicalPlan converted =
        org.apache.spark.sql.execution.datasources.LogicalRelation$.MODULE$.apply(files, table);
    return Scala.with(converted, 1, ByName.call(relation, "output"));
  }

  /**
   * Null for another format, and for our SerDe over TEXTFILE, which has its own rules for lines.
   */
  private static @Nullable Format formatOf(CatalogStorageFormat storage) {
    for (Format format : Format.values()) {
      String prefix = format == Format.JSON ? "io.propolis.json.Json" : "io.propolis.avro.Avro";
      if (storage.serde().contains(prefix + "SerDe")
          && storage.inputFormat().contains(prefix + "InputFormat")) {
        return format;
      }
    }
    return null;
  }

  /** Those of the partitions that the query reads, or the table's own. */
  private static List<CatalogStorageFormat> storagesOf(
      HiveTableRelation relation, SparkSession session) {
    if (!relation.isPartitioned()) {
      return Collections.singletonList(relation.tableMeta().storage());
    }
    Option<?> pruned = relation.prunedPartitions();
    Object partitions =
        pruned.isDefined()
            ? pruned.get()
            : ByName.call(
                session.sessionState().catalog(),
                "listPartitions",
                relation.tableMeta().identifier(),
                Option.empty());
    return Scala.list(partitions, CatalogTablePartition.class).stream()
        .map(CatalogTablePartition::storage)
        .collect(toList());
  }

  /** The file index passes over the folders inside a partition with no sign of it. */
  private static boolean isFlat(CatalogStorageFormat storage, Configuration conf) {
    Path folder = new Path(storage.locationUri().get());
    try {
      return Arrays.stream(folder.getFileSystem(conf).listStatus(folder, FileLister::isVisible))
          .noneMatch(FileStatus::isDirectory);
    } catch (IOException e) {
      // The SerDe's path says what is wrong, in Spark's own words.
      return false;
    }
  }
}
