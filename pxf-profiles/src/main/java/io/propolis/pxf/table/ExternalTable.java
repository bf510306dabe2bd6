package io.propolis.pxf.table;

import io.propolis.core.table.Engine;
import io.propolis.core.table.PlaceProperty;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What a request says about its table, free of either PXF's classes. */
public final class ExternalTable {
  private static final Pattern STOCK_PROFILE =
      Pattern.compile(
          "(?i)((hdfs|file|s3|gs|abfss|wasbs|adl):)?(avro|json)|hive(:?(text|rc|orc|vectorizedorc))?");

  /** HAWQ put the agent's address in front of the path. */
  private static final Pattern HAWQ_HOST = Pattern.compile("^[\\w.-]+:[0-9]+/");

  private final String source;
  private final boolean stock;
  private final @Nullable String scheme;
  private final List<PgColumn> columns;
  private final LocationOptions options;
  private final Configuration conf;
  private final @Nullable String filter;
  private final boolean skipsColumns;

  public ExternalTable(
      String source,
      @Nullable String profile,
      @Nullable String scheme,
      List<PgColumn> columns,
      Map<String, String> options,
      @Nullable String filter,
      Configuration conf) {
    this.source = HAWQ_HOST.matcher(source).replaceFirst("");
    this.stock = profile != null && STOCK_PROFILE.matcher(profile).matches();
    this.scheme = scheme == null || scheme.trim().isEmpty() ? null : scheme;
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
    this.options = new LocationOptions(options);
    this.conf = conf;
    // The database's projection and filter can be wrong with no sign of it, so they count only on
    // request.
    String pushdown = this.options.choice("PUSHDOWN", "true", "false", "filter", "columns");
    this.filter = pushdown.matches("true|filter") ? filter : null;
    this.skipsColumns = pushdown.matches("true|columns");
  }

  /** A path, or the name of a Hive table. */
  public String source() {
    return source;
  }

  /** Whether the profile goes by a stock name, under which old DDL keeps its meaning. */
  public boolean isStock() {
    return stock;
  }

  /** The file system that the profile names, if it does. */
  public @Nullable String scheme() {
    return scheme;
  }

  public List<PgColumn> columns() {
    return columns;
  }

  public LocationOptions options() {
    return options;
  }

  public Configuration conf() {
    return conf;
  }

  /** The WHERE clause as the database sent it, if the table trusts it. */
  public @Nullable String filter() {
    return filter;
  }

  public boolean reads(PgColumn column) {
    return column.isProjected() || !skipsColumns;
  }

  /**
   * A table of the given columns, under the LOCATION's options and below them the given properties.
   */
  public Table toTable(ColumnType row, Map<String, String> properties) {
    return toTable(row, properties, Engine.PLAIN);
  }

  public Table toTable(ColumnType row, Map<String, String> properties, Engine engine) {
    return new Table(row, propertiesFor(row, properties), engine);
  }

  /** A file may lack a column that has properties of its own, or hold it in another type. */
  private TableProperties propertiesFor(ColumnType row, Map<String, String> properties) {
    return options
        .propertiesOver(properties)
        .without(name -> PlaceProperty.misses(name, Column.root(row)));
  }

  /** As {@link #toTable}, with only the properties that say how to read a time. */
  public Table withOnlyTimeRules(ColumnType row, Map<String, String> properties, Engine engine) {
    return new Table(
        row,
        propertiesFor(row, properties)
            .without(
                name ->
                    !name.startsWith("propolis.time.")
                        && !name.equals(TableProperties.TIME_FORMATS)),
        engine);
  }

  /** Refuses a property for a column that the table lacks, or has in another type. */
  public void checkPlaceProperties() {
    new Table(
        PgColumn.rowType(columns),
        options.propertiesOver(Collections.emptyMap()).without(name -> !PlaceProperty.isOne(name)),
        Engine.PLAIN);
  }

  public boolean isErrorColumn(PgColumn column) {
    return isErrorColumn(column, Collections.emptyMap());
  }

  public boolean isErrorColumn(PgColumn column, Map<String, String> properties) {
    return column
        .name()
        .equalsIgnoreCase(options.propertiesOver(properties).get(TableProperties.ERROR_COLUMN));
  }

  /** Whether the LOCATION says how to read the times or the decimals of a column. */
  public boolean hasOwnRules(PgColumn column) {
    TableProperties given = options.propertiesOver(Collections.emptyMap());
    String name = column.name().toLowerCase(Locale.ROOT);
    Stream<String> rules =
        column.type().innermost().kind().isTime()
            ? Stream.of(
                TableProperties.TIME_ZONE,
                TableProperties.TIME_FORMATS,
                TableProperties.TIME_FORMATS_PREFIX + name)
            : Stream.of(TableProperties.BASE64_SCALE_PREFIX + name);
    return rules.anyMatch(rule -> given.get(rule) != null);
  }

  /** Whether an option says where a column's values come from. */
  public boolean isRedirected(PgColumn column) {
    TableProperties given = options.propertiesOver(Collections.emptyMap());
    String name = column.name().toLowerCase(Locale.ROOT);
    return isErrorColumn(column)
        || given.get("mapping." + name) != null
        || given.get(TableProperties.PATH_PREFIX + name) != null;
  }
}
