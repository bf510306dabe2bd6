package io.propolis.core.hive.function;

import io.propolis.core.table.Limits;
import io.propolis.core.table.TableProperties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;

/** The limits that functions obey. They have no table, so the limits are settings. */
public final class SessionLimits {
  private SessionLimits() {}

  public static Limits current() {
    MapredContext task = MapredContext.get();
    SessionState session = SessionState.get();
    Configuration conf =
        task != null ? task.getJobConf() : session != null ? session.getConf() : null;
    return conf == null
        ? Limits.DEFAULT
        : Limits.of(new TableProperties(conf.getValByRegex("^propolis\\.max\\.")));
  }
}
