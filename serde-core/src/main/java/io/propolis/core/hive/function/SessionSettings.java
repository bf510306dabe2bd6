package io.propolis.core.hive.function;

import io.propolis.core.table.Limits;
import io.propolis.core.table.TableProperties;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;

/** The settings that functions obey, as they have no table. */
public final class SessionSettings {
  private SessionSettings() {}

  public static Limits limits() {
    return current()
        .map(conf -> Limits.of(new TableProperties(conf.getValByRegex("^propolis\\.max\\."))))
        .orElse(Limits.DEFAULT);
  }

  /**
   * Those of the task or the session. Spark's executors have neither, and take the class path's.
   */
  public static Configuration hadoop() {
    return current().orElseGet(Configuration::new);
  }

  private static Optional<Configuration> current() {
    MapredContext task = MapredContext.get();
    SessionState session = SessionState.get();
    return Optional.ofNullable(
        task != null ? task.getJobConf() : session != null ? session.getConf() : null);
  }
}
