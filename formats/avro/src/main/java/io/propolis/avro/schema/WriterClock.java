package io.propolis.avro.schema;

import io.propolis.core.table.TableProperties;
import io.propolis.core.time.Days;
import io.propolis.core.time.Zone;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the writer of a file meant by its dates and timestamps: the zone in which it saw them, and
 * how it counted those before 1900. Methods give {@link Days#NONE} for what does not exist.
 */
public final class WriterClock {
  /** What the specification says. */
  public static final WriterClock ISO = of(Zone.UTC, Calendar.ISO, false);

  private static final String ZONE = "writer.time.zone";
  private static final String PROLEPTIC = "writer.proleptic";
  private static final String LEGACY_RULES = "writer.zone.conversion.legacy";
  private static final String SPARK_VERSION = "org.apache.spark.version";
  private static final String SPARK_LEGACY = "org.apache.spark.legacyDateTime";
  private static final String SPARK_ZONE = "org.apache.spark.timeZone";

  private final Zone zone;
  private final Calendar calendar;
  private final boolean legacyRules;
  private final Origin origin;

  private enum Origin {
    DEFAULT,
    FILE,
    /** No file changes it. */
    IMPOSED
  }

  private WriterClock(Zone zone, Calendar calendar, boolean legacyRules, Origin origin) {
    this.zone = zone;
    this.calendar = calendar;
    this.legacyRules = legacyRules;
    this.origin = origin;
  }

  /** A clock for files that do not say, or one to write with. */
  public static WriterClock of(Zone zone, Calendar calendar, boolean legacyRules) {
    return new WriterClock(zone, calendar, legacyRules, Origin.DEFAULT);
  }

  /** The clock of a reader that ignores what files say. */
  public static WriterClock imposed(Zone zone, Calendar calendar, boolean legacyRules) {
    return new WriterClock(zone, calendar, legacyRules, Origin.IMPOSED);
  }

  /**
   * This clock, overridden by a file's metadata. Throws {@link DateTimeException} for an unknown
   * zone.
   */
  public WriterClock forFile(Map<String, String> metadata) {
    if (origin == Origin.IMPOSED) {
      return this;
    }
    String sparkVersion = metadata.get(SPARK_VERSION);
    if (sparkVersion != null) {
      boolean legacy = metadata.containsKey(SPARK_LEGACY) || sparkVersion.matches("[012]\\..*");
      return new WriterClock(
          zoneOr(metadata.get(SPARK_ZONE)),
          legacy ? Calendar.HYBRID : Calendar.ISO,
          legacy,
          Origin.FILE);
    }
    boolean zoned = metadata.containsKey(ZONE);
    // Hive 3.1 records its zone and nothing else. It counts as java.time does.
    return new WriterClock(
        zoneOr(metadata.get(ZONE)),
        !zoned && !metadata.containsKey(PROLEPTIC)
            ? calendar
            : flag(metadata, PROLEPTIC, true) ? Calendar.ISO : Calendar.HYBRID,
        flag(metadata, LEGACY_RULES, !zoned && legacyRules),
        zoned || metadata.containsKey(PROLEPTIC) ? Origin.FILE : Origin.DEFAULT);
  }

  private Zone zoneOr(@Nullable String id) {
    return id == null ? zone : new Zone(ZoneId.of(id, ZoneId.SHORT_IDS));
  }

  private static boolean flag(Map<String, String> metadata, String key, boolean byDefault) {
    return metadata.containsKey(key) ? Boolean.parseBoolean(metadata.get(key)) : byDefault;
  }

  /** The keys by which Spark's own reader knows that a file's dates are ISO's. */
  public static Map<String, String> sparkMetadata(String version, Zone zone) {
    Map<String, String> metadata = new LinkedHashMap<>();
    metadata.put(SPARK_VERSION, version);
    metadata.put(SPARK_ZONE, zone.id().getId());
    return metadata;
  }

  /** Hive's three keys. */
  public Map<String, String> toMetadata() {
    Map<String, String> metadata = new LinkedHashMap<>();
    metadata.put(ZONE, zone.id().getId());
    metadata.put(PROLEPTIC, Boolean.toString(calendar == Calendar.ISO));
    metadata.put(LEGACY_RULES, Boolean.toString(legacyRules));
    return metadata;
  }

  /**
   * The clock for printing values. Text has no stock reader to agree with, so it follows no default
   * zone.
   */
  public WriterClock forText() {
    return origin != Origin.DEFAULT ? this : of(Zone.UTC, calendar, false);
  }

  /** This clock, with the calendar that a table names for files that do not. */
  public WriterClock under(TableProperties properties) {
    return new WriterClock(
        zone,
        properties.getChoice(
            TableProperties.CALENDAR, calendar, EnumSet.of(Calendar.ISO, Calendar.HYBRID)),
        legacyRules,
        origin);
  }

  /** Whether a day gives {@link Days#NONE} only because no calendar is named. */
  public boolean doubtsDay(long stored) {
    return calendar.doubts(stored);
  }

  public boolean doubtsInstant(long stored) {
    return stored < Zone.MODERN
        && Days.secondInRange(stored + 3 * Days.SECONDS)
        && doubtsDay(
            Math.floorDiv(
                legacyRules ? zone.legacyWallClock(stored) : zone.wallClock(stored), Days.SECONDS));
  }

  public Zone zone() {
    return zone;
  }

  public long day(long stored) {
    return calendar.toIso(stored);
  }

  public long storedDay(long isoDay) {
    return calendar == Calendar.ISO ? isoDay : Days.toHybrid(isoDay);
  }

  public long instant(long stored) {
    if (countsAsIso(stored)) {
      return stored;
    }
    long shown = legacyRules ? zone.legacyWallClock(stored) : zone.wallClock(stored);
    long wallClock = calendar.secondToIso(shown);
    return wallClock == Days.NONE
        ? Days.NONE
        : wallClock == shown && !legacyRules ? stored : zone.instant(wallClock);
  }

  public long storedInstant(long instant) {
    if (countsAsIso(instant)) {
      return instant;
    }
    long shown =
        calendar == Calendar.ISO
            ? zone.wallClock(instant)
            : Days.secondToHybrid(zone.wallClock(instant));
    return shown == Days.NONE
        ? Days.NONE
        : legacyRules ? zone.legacyInstant(shown) : zone.instant(shown);
  }

  private boolean countsAsIso(long second) {
    return second >= Zone.MODERN || (calendar == Calendar.ISO && !legacyRules);
  }
}
