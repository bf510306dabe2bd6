package io.propolis.avro;

import io.propolis.avro.schema.Calendar;
import io.propolis.core.hive.QuerySettings;
import io.propolis.core.hive.drift.Drift;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Hive's setting for the calendar of files that name none. It counts only if someone has set it.
 */
public final class CalendarSetting {
  private static final String NAME = "hive.avro.proleptic.gregorian.default";
  private static final String IS_EXPLICIT = "io.propolis.calendar.explicit";

  private CalendarSetting() {}

  public static Calendar of(Configuration conf) {
    if (conf.getBoolean(NAME, false)) {
      return Calendar.ISO;
    }
    boolean explicit = hasDefault() ? conf.getBoolean(IS_EXPLICIT, false) : conf.get(NAME) != null;
    return explicit ? Calendar.HYBRID : Calendar.UNKNOWN;
  }

  /** Hive 4 puts its default, false, into every job. */
  private static boolean hasDefault() {
    return Drift.hasSetting(NAME);
  }

  /**
   * Only the session can tell an explicit false from the default, as HiveConf.verifyAndSet leaves
   * no trace of it. So while a query is planned, this notes it in the settings that the tasks will
   * get.
   */
  static void passToTasks() {
    SessionState session = SessionState.get();
    if (session == null || !hasDefault()) {
      return;
    }
    String[] sources = session.getConf().getPropertySources(NAME);
    if (session.getOverriddenConfigurations().containsKey(NAME)
        || (sources != null
            && Arrays.stream(sources).anyMatch(source -> source.endsWith("-site.xml")))) {
      QuerySettings.get().setBoolean(IS_EXPLICIT, true);
    }
  }
}
