package io.propolis.pxf.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.hive.drift.Drift;
import java.io.Closeable;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.thrift.TException;

/** A connection that makes only the calls that metastores from 2.3 to 4 all answer. */
final class Metastore implements Closeable {
  private static final short ALL = -1;
  private static final int PAGE = 300;

  /** Takes one partition. */
  interface Visitor {
    void visit(Partition partition) throws IOException, TException;
  }

  private final IMetaStoreClient client;
  private int generation;

  Metastore(Configuration conf) throws IOException {
    // Without it, Hive would start an empty metastore of its own.
    if (conf.getTrimmed("hive.metastore.uris", "").isEmpty()) {
      throw new TableException(
          "The server has no hive.metastore.uris. Put hive-site.xml in its folder");
    }
    // Only the agent's own login has a ticket, and a metastore takes no one else's name with it.
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    boolean asAgent =
        conf.getBoolean("hive.metastore.sasl.enabled", false) && user.getRealUser() != null;
    try {
      client =
          (asAgent ? user.getRealUser() : user)
              .doAs((PrivilegedExceptionAction<IMetaStoreClient>) () -> connect(conf));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    }
  }

  private static IMetaStoreClient connect(Configuration conf) throws IOException {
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

  Table table(String database, String name) throws TException {
    return client.getTable(database, name);
  }

  /**
   * Hive's major version, from 2 to 4. No call gives it, but each added a setting that clients may
   * ask for.
   */
  int generation() throws TException {
    if (generation == 0) {
      generation =
          knows("metastore.expression.proxy")
              ? 4
              : knows("metastore.client.capability.check") ? 3 : 2;
    }
    return generation;
  }

  private boolean knows(String setting) throws TException {
    try {
      client.getMetaConf(setting);
      return true;
    } catch (MetaException e) {
      return false;
    }
  }

  /** Fetches the partitions whose names are wanted, a page at a time. */
  void partitions(Table table, Predicate<String> wanted, Visitor visitor)
      throws IOException, TException {
    List<String> names =
        client.listPartitionNames(table.getDbName(), table.getTableName(), ALL).stream()
            .filter(wanted)
            .collect(toList());
    int size = PAGE;
    for (int start = 0; start < names.size(); ) {
      List<String> page = names.subList(start, Math.min(names.size(), start + size));
      List<Partition> partitions;
      try {
        partitions = client.getPartitionsByNames(table.getDbName(), table.getTableName(), page);
      } catch (MetaException e) {
        if (page.size() == 1
            || !String.valueOf(e.getMessage()).contains("limit.partition.request")) {
          throw e;
        }
        size = page.size() / 2;
        continue;
      }
      for (Partition partition : partitions) {
        visitor.visit(partition);
      }
      start += page.size();
    }
  }

  /** A metastore answers its own kind of filter only in one piece. */
  List<Partition> partitions(Table table, String filter) throws TException {
    return client.listPartitionsByFilter(table.getDbName(), table.getTableName(), filter, ALL);
  }

  @Override
  public void close() {
    client.close();
  }
}
