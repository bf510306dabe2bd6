package io.propolis.avro;

import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.hive.drift.Drift;
import io.propolis.core.table.Table;
import io.propolis.core.time.Zone;
import org.apache.hadoop.conf.Configuration;

/** How Hive's own reader takes an Avro file that names no zone. */
public final class StockClock {
  private StockClock() {}

  public static WriterClock of(Table table, Configuration conf) {
    Calendar calendar = CalendarSetting.of(conf);
    if (table.clock().holdsInstants()) {
      return WriterClock.of(Zone.ofJvm(), calendar, true);
    }
    Zone zone =
        conf.getBoolean("hive.avro.timestamp.skip.conversion", false) ? Zone.UTC : Zone.ofJvm();
    // Hive 3.1 lacks this setting, and converts nothing.
    String legacyRules = "hive.avro.timestamp.legacy.conversion.enabled";
    return WriterClock.of(
        table.timeZoneOr(zone),
        calendar,
        conf.getBoolean(legacyRules, Drift.hasSetting(legacyRules)));
  }
}
