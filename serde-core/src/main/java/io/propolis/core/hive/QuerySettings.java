package io.propolis.core.hive;

import io.propolis.core.TableException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The settings that the tasks of the query which is being planned will get. */
public final class QuerySettings {
  private QuerySettings() {}

  /** Only for a thread that is {@linkplain Moment#isInSession in a session}. */
  public static Configuration get() {
    try {
      return Hive.get(false).getConf();
    } catch (HiveException e) {
      throw new TableException("Cannot reach the query's settings: " + e.getMessage());
    }
  }
}
