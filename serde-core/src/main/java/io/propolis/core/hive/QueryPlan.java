package io.propolis.core.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.hive.drift.Drift;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorPartitionDesc;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** What the plan of a MapReduce or Tez task says about a file. */
final class QueryPlan {
  private QueryPlan() {}

  static @Nullable MapWork of(JobConf job) {
    // The second table of a sort-merge join on Tez has a plan of its own.
    BaseWork merged = Utilities.getMergeWork(job);
    return merged instanceof MapWork ? (MapWork) merged : Utilities.getMapWork(job);
  }

  /** The partition, or whole table, that the task's own input takes the file from. */
  static @Nullable PartitionDesc partition(MapWork work, Path file) {
    Map<?, ?> partitions = Drift.map(work, "getPathToPartitionInfo");
    for (Path folder = file; folder != null; folder = folder.getParent()) {
      if (partitions.containsKey(folder)) {
        return (PartitionDesc) partitions.get(folder);
      }
    }
    // MapReduce may have dropped the scheme or the port from one of the paths.
    Map<Path, PartitionDesc> bare = new HashMap<>();
    partitions.forEach(
        (folder, partition) ->
            bare.put(
                Path.getPathWithoutSchemeAndAuthority((Path) folder), (PartitionDesc) partition));
    return enclosing(bare, file);
  }

  /**
   * A MapReduce plan has room for one table at each location (MapWork.pathToPartitionInfo), and
   * reads with that one for all the tables that are there.
   */
  static void refuseSharedLocations(MapWork work, Configuration conf) {
    Map<?, ?> tables = Drift.map(work, "getAliasToPartnInfo");
    if (tables.size() < 2) {
      return;
    }
    Drift.map(work, "getPathToAliases")
        .forEach(
            (path, aliases) -> {
              List<TableDesc> sharing =
                  ((List<?>) aliases)
                      .stream()
                          .map(tables::get)
                          .filter(Objects::nonNull)
                          .map(partition -> ((PartitionDesc) partition).getTableDesc())
                          .collect(toList());
              for (TableDesc other : sharing) {
                TableDesc first = sharing.get(0);
                if (!Objects.equals(first.getTableName(), other.getTableName())
                    && !HiveTable.of(first.getProperties(), conf)
                        .readsLike(HiveTable.of(other.getProperties(), conf))) {
                  throw new TableException(
                      "On MapReduce, Hive would read "
                          + path
                          + " for both "
                          + first.getTableName()
                          + " and "
                          + other.getTableName()
                          + " with the definition of one. Run the query on Tez, or copy one of them"
                          + " to a table of its own first");
                }
              }
            });
  }

  /** The table of a file that a MapReduce task reads on the side, for a join. */
  static @Nullable TableDesc joinedTable(MapWork work, Path file) {
    if (work.getMapRedLocalWork() == null) {
      return null;
    }
    Map<Path, TableDesc> tables = new HashMap<>();
    for (Object value : Drift.map(work.getMapRedLocalWork(), "getAliasToFetchWork").values()) {
      FetchWork fetch = (FetchWork) value;
      for (Path folder : fetch.getPathLists()) {
        tables.put(Path.getPathWithoutSchemeAndAuthority(folder), fetch.getTblDesc());
      }
    }
    return enclosing(tables, file);
  }

  private static <T> @Nullable T enclosing(Map<Path, T> byBareFolder, Path file) {
    for (Path folder = Path.getPathWithoutSchemeAndAuthority(file);
        folder != null;
        folder = folder.getParent()) {
      if (byBareFolder.containsKey(folder)) {
        return byBareFolder.get(folder);
      }
    }
    return null;
  }

  static boolean scansOnly(MapWork work, @Nullable String tableName) {
    Collection<?> partitions = Drift.map(work, "getPathToPartitionInfo").values();
    return tableName != null
        && !partitions.isEmpty()
        && partitions.stream()
            .allMatch(
                partition ->
                    tableName.equals(((PartitionDesc) partition).getTableDesc().getTableName()));
  }

  static boolean wantsBatches(JobConf job, MapWork work, PartitionDesc partition) {
    VectorPartitionDesc vectorized = partition.getVectorPartitionDesc();
    // A fetch inside a vectorized task turns the setting off in its own copy of the job.
    return job.getBoolean("hive.vectorized.execution.enabled", true)
        && work.getVectorMode()
        && vectorized != null
        && vectorized.getVectorMapOperatorReadType()
            == VectorPartitionDesc.VectorMapOperatorReadType.VECTORIZED_INPUT_FILE_FORMAT;
  }
}
