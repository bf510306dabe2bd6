package io.propolis.embedded;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The settings under which Hive runs inside one JVM, with all its files in one folder. */
public final class HiveSettings {
  private HiveSettings() {}

  /** An empty metastore in memory, and a warehouse. Spark takes these too. */
  public static Map<String, String> storage(Path home) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("derby.stream.error.file", home.resolve("derby.log").toString());
    settings.put("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    settings.put("datanucleus.schema.autoCreateAll", "true");
    settings.put("hive.metastore.schema.verification", "false");
    settings.put("hive.metastore.try.direct.sql", "false");
    settings.put("hive.metastore.integral.jdo.pushdown", "true");
    settings.put("hive.metastore.warehouse.dir", home + "/warehouse");
    settings.put("hadoop.tmp.dir", home + "/hadoop");
    settings.put("hive.exec.scratchdir", home + "/scratch");
    settings.put("hive.exec.local.scratchdir", home + "/local");
    settings.put("hive.downloaded.resources.dir", home + "/resources");
    settings.put("hive.querylog.location", home + "/querylog");
    settings.put("hive.query.results.cache.enabled", "false");
    settings.put("hive.stats.autogather", "false");
    settings.put("hive.stats.column.autogather", "false");
    settings.put("hive.exec.dynamic.partition.mode", "nonstrict");
    return settings;
  }

  /**
   * The engine is {@code tez} or {@code mr}. Either runs its tasks in this JVM, and opens no port.
   */
  public static Map<String, String> local(Path home, String engine) {
    Map<String, String> settings = storage(home);
    settings.put("hive.execution.engine", engine);
    settings.put("hive.exec.submit.local.task.via.child", "false");
    settings.put("hive.exec.counters.pull.interval", "50");
    settings.put("hive.user.install.directory", home + "/user");
    settings.put("hive.tez.container.size", "256");
    settings.put("mapreduce.framework.name", "local");
    settings.put("mapreduce.jobtracker.staging.root.dir", home + "/staging");
    settings.put("mapreduce.task.io.sort.mb", "16");
    settings.put("tez.local.mode", "true");
    settings.put("tez.local.mode.without.network", "true");
    settings.put("tez.local.cache.root.folder", home.toString());
    settings.put("tez.runtime.optimize.local.fetch", "true");
    settings.put("tez.runtime.io.sort.mb", "16");
    settings.put("tez.ignore.lib.uris", "true");
    settings.put("tez.staging-dir", home + "/tez");
    settings.put("tez.am.task.max.failed.attempts", "1");
    // The defaults suit a cluster. Here they would be most of a small query's time.
    settings.put("tez.dag.status.pollinterval-ms", "20");
    settings.put("hive.tez.dag.status.check.interval", "20ms");
    settings.put("tez.task.get-task.sleep.interval-ms.max", "10");
    settings.put("tez.task.am.heartbeat.interval-ms.max", "10");
    return settings;
  }

  /**
   * Local Tez with as few tasks as it takes. It runs them one after another, and copies Hive's jar
   * for each.
   */
  public static Map<String, String> forLargeFiles(Path home) {
    Map<String, String> settings = local(home, "tez");
    // Hive 4 would hold all the rows of a simple fetch in memory.
    settings.put("hive.fetch.task.caching", "false");
    settings.put("tez.grouping.min-size", String.valueOf(16L << 30));
    settings.put("tez.grouping.max-size", String.valueOf(32L << 30));
    return settings;
  }
}
