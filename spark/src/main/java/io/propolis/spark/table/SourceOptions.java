package io.propolis.spark.table;

import io.propolis.avro.schema.Calendar;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.table.TableProperties;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Kind;
import io.propolis.json.option.JsonOptions;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/**
 * A source's options and the session's settings, as the table properties that mean the same. A
 * property that is given itself comes first.
 */
public final class SourceOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Format format;
  private final TreeMap<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final HashMap<String, String> properties = new HashMap<>();
  private final ZoneId zone;
  private final String mode;

  public SourceOptions(
      SparkSession session, Format format, Map<String, String> given, boolean writing) {
    this.format = format;
    options.putAll(given);
    RefusedOptions.check(options, format, writing);
    zone =
        DateTimeUtils.getZoneId(
            options.getOrDefault("timeZone", session.sessionState().conf().sessionLocalTimeZone()));
    mode = choice("mode", "PERMISSIVE", "DROPMALFORMED", "FAILFAST");
    if (!mode.isEmpty()) {
      properties.put(
          TableProperties.MALFORMED,
          mode.equals("PERMISSIVE") ? "null" : dropsBadRows() ? "skip" : "fail");
      properties.put(TableProperties.INVALID, mode.equals("PERMISSIVE") ? "null" : "fail");
    }
    if (format == Format.JSON) {
      addJson(session);
    } else {
      addAvro(session);
    }
    properties.putAll(new TableProperties(given).asMap());
  }

  private void addJson(SparkSession session) {
    options.putIfAbsent(
        "columnNameOfCorruptRecord", session.sessionState().conf().columnNameOfCorruptRecord());
    options.putIfAbsent(
        "ignoreNullFields", session.conf().get("spark.sql.jsonGenerator.ignoreNullFields"));
    properties.put("explicit.null", String.valueOf(!isOn("ignoreNullFields")));
    copy("charset", JsonOptions.ENCODING);
    copy("encoding", JsonOptions.ENCODING);
    copy("maxNestingDepth", TableProperties.MAX_DEPTH);
    String whole = options.get("singleVariantColumn");
    if (whole != null) {
      properties.put(TableProperties.PATH_PREFIX + whole.toLowerCase(Locale.ROOT), "$");
    }
  }

  private void addAvro(SparkSession session) {
    copy("avroSchema", SchemaFiles.LITERAL);
    copy("avroSchemaUrl", SchemaFiles.URL);
    copy("recordName", "avro.schema.name");
    copy("recordNamespace", "avro.schema.namespace");
    options.putIfAbsent("compression", session.conf().get("spark.sql.avro.compression.codec"));
    String setting = "spark.sql.avro.datetimeRebaseModeInRead";
    if (session.sessionState().conf().contains(setting)) {
      options.putIfAbsent("datetimeRebaseMode", session.conf().get(setting));
    }
    choice("datetimeRebaseMode", "CORRECTED", "LEGACY", "EXCEPTION");
  }

  private void copy(String option, String property) {
    String value = options.get(option);
    if (value != null) {
      properties.put(property, value);
    }
  }

  /** In upper case, or empty if the option is not set. */
  private String choice(String name, String... choices) {
    String value = options.getOrDefault(name, "").toUpperCase(Locale.ROOT);
    if (!value.isEmpty() && !Arrays.asList(choices).contains(value)) {
      throw RefusedOptions.refusal(name, value, "it must be one of " + String.join(", ", choices));
    }
    return value;
  }

  public Format format() {
    return format;
  }

  public @Nullable String get(String option) {
    return options.get(option);
  }

  public boolean isOn(String option) {
    return choice(option, "TRUE", "FALSE").equals("TRUE");
  }

  public Zone zone() {
    return new Zone(zone);
  }

  public boolean isPermissive() {
    return mode.equals("PERMISSIVE");
  }

  /** Whether a row with an invalid value is dropped, which no table property can ask for. */
  public boolean dropsBadRows() {
    return mode.equals("DROPMALFORMED");
  }

  /** That of Avro files which name none. */
  public Calendar calendar() {
    String rebase = choice("datetimeRebaseMode", "CORRECTED", "LEGACY", "EXCEPTION");
    return rebase.equals("LEGACY")
        ? Calendar.HYBRID
        : rebase.equals("EXCEPTION") ? Calendar.UNKNOWN : Calendar.ISO;
  }

  /** The pattern that Spark's options have for a kind of time, if any. */
  public @Nullable String patternOf(Kind kind) {
    return format != Format.JSON || !kind.isTime()
        ? null
        : options.get(
            kind == Kind.DATE
                ? "dateFormat"
                : kind == Kind.TIMESTAMP ? "timestampNTZFormat" : "timestampFormat");
  }

  /** As an item of a list of time formats. */
  public static String asItem(String pattern) {
    return pattern.replace(",", "\\,");
  }

  /** Those that do not depend on the columns. */
  public Map<String, String> properties() {
    return new HashMap<>(properties);
  }
}
