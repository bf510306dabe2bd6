package io.propolis.core.hive;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.propolis.core.TableException;
import io.propolis.core.hive.drift.Moment;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.jspecify.annotations.Nullable;

/** A table as Hive describes it to SerDes and readers: one flat set of properties. */
public final class HiveTable {
  static final String COLUMNS = "columns";
  static final String TYPES = "columns.types";
  private static final String COMMENTS = "columns.comments";
  static final String DELIMITER = "column.name.delimiter";
  private static final String NAME = "name";
  static final String INPUT_FORMAT = "file.inputformat";
  private static final String SERDE = "serialization.lib";
  private static final JsonFactory JSON = new JsonFactory();

  private final Map<String, String> values;
  private final Configuration conf;

  private HiveTable(Map<String, String> values, Configuration conf) {
    this.values = values;
    this.conf = conf;
  }

  public static HiveTable of(Properties properties, @Nullable Configuration conf) {
    // Spark passes a partition's properties with the table's as defaults. Only the table's count.
    Properties defaults = (Properties) properties.clone();
    defaults.clear();
    Properties table = defaults.getProperty(COLUMNS) != null ? defaults : properties;
    Map<String, String> values = new HashMap<>();
    table.stringPropertyNames().forEach(key -> values.put(key, table.getProperty(key)));
    Configuration settings = conf == null ? new Configuration() : conf;
    String name = values.get(NAME);
    if (name != null && LoadSource.is(name)) {
      values.putAll(LoadSource.lostProperties(name, settings));
    }
    return new HiveTable(values, settings);
  }

  /** For a job with no query plan: a fetch task, Spark, or any other Hadoop job. */
  public static HiveTable ofJob(Configuration job) {
    boolean copiedByHive = job.getRaw(SERDE) != null;
    Map<String, String> values = new HashMap<>();
    for (Map.Entry<String, String> entry : job) {
      String name = entry.getKey();
      if (TableProperties.isRelevant(name)
          || name.equals(COLUMNS)
          || name.equals(TYPES)
          || name.equals(SERDE)
          || name.equals(DELIMITER)) {
        values.put(name, copiedByHive ? unescape(entry.getValue()) : entry.getValue());
      }
    }
    ScanColumns.trim(values, job.get("partition_columns", ""));
    return new HiveTable(values, job);
  }

  /** Hive copies properties into a job with Java's escapes, which are also JSON's. */
  private static String unescape(String value) {
    try (JsonParser parser = JSON.createParser('"' + value + '"')) {
      String text = parser.nextTextValue();
      return parser.nextToken() == null ? text : value;
    } catch (IOException e) {
      // Set in the session, and so not escaped.
      return value;
    }
  }

  public Configuration conf() {
    return conf;
  }

  public @Nullable String get(String name) {
    return values.get(name);
  }

  public TableProperties properties() {
    return new TableProperties(values);
  }

  /** With its declared columns. */
  public Table toTable() {
    return toTable(declaredColumns());
  }

  public Table toTable(ColumnType rowType) {
    return new Table(rowType, properties(), Engine.of(HiveTypes.clock()));
  }

  /** The column list, which is empty if the table has none. */
  public ColumnType declaredColumns() {
    String names = values.getOrDefault(COLUMNS, "");
    if (names.isEmpty()) {
      return ColumnType.struct(Collections.emptyList(), Collections.emptyList());
    }
    List<String> nameList =
        Arrays.asList(
            names
                .toLowerCase(Locale.ROOT)
                .split(Pattern.quote(values.getOrDefault(DELIMITER, ",")), -1));
    List<ColumnType> types = TypeParser.parseList(values.getOrDefault(TYPES, ""));
    if (types.size() != nameList.size()) {
      throw new TableException(
          "The table has "
              + nameList.size()
              + " names in "
              + COLUMNS
              + " but "
              + types.size()
              + " types in "
              + TYPES);
    }
    return ColumnType.struct(nameList, types);
  }

  /** One for each declared column, empty where it has none. */
  public List<String> declaredComments() {
    List<String> comments =
        new ArrayList<>(Arrays.asList(values.getOrDefault(COMMENTS, "").split("\0", -1)));
    int columns = declaredColumns().names().size();
    comments.addAll(Collections.nCopies(columns, ""));
    return new ArrayList<>(comments.subList(0, columns));
  }

  /** Makes {@code properties} say that the table has these columns. */
  public static void declareColumns(Properties properties, ColumnType row) {
    properties.setProperty(
        COLUMNS, String.join(properties.getProperty(DELIMITER, ","), row.names()));
    // With commas, as Hive's AvroSerDe rewrites them: a task loses a table whose properties change
    // under it.
    properties.setProperty(
        TYPES, row.children().stream().map(ColumnType::toString).collect(joining(",")));
  }

  /** The input format that the metastore pairs with {@code serDe}, if this is such a table. */
  public @Nullable String storedInputFormat(Class<?> serDe) {
    // The tables that Hive makes up for its own output have no comments, and a stand-in format.
    boolean stored = values.containsKey(COMMENTS) && serDe.getName().equals(values.get(SERDE));
    String format = values.get(INPUT_FORMAT);
    boolean unset =
        SequenceFileInputFormat.class.getName().equals(format)
            && Moment.now() == Moment.BUILDING_TABLE;
    return stored && !unset ? format : null;
  }

  /** The table's own SerDe, which is not that of every partition. */
  public @Nullable String serDe() {
    return values.get(SERDE);
  }

  /** Whether Hive made it up for LOAD DATA, with the target's partition columns after its own. */
  public boolean isLoadSource() {
    return LoadSource.is(values.get(NAME));
  }

  /** With its database. */
  public @Nullable String name() {
    return values.get(NAME);
  }

  boolean readsLike(HiveTable other) {
    return Objects.equals(serDe(), other.serDe())
        && declaredColumns().equals(other.declaredColumns())
        && properties().equals(other.properties());
  }

  /** Only Hadoop's reader of text files cuts records at another delimiter than a line end. */
  public void refuseRecordDelimiter() {
    String name = "textinputformat.record.delimiter";
    String delimiter = values.getOrDefault(name, "");
    if (!delimiter.matches("[\\s\\x1e,]*")) {
      throw new TableException(
          "Wrong property '"
              + name
              + "'='"
              + Excerpt.of(delimiter)
              + "': a delimiter of its own needs JsonSerDe over STORED AS TEXTFILE, in Hive or"
              + " Spark");
    }
  }
}
