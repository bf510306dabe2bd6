package io.propolis.spark.read;

import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Engine;
import io.propolis.core.table.PlaceProperty;
import io.propolis.core.table.Policy;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.json.table.JsonTable;
import io.propolis.spark.table.Format;
import io.propolis.spark.table.SourceOptions;
import io.propolis.spark.table.SparkTypes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What the driver tells its tasks about a table that they read. */
public final class SourceTable implements Serializable {
  private static final long serialVersionUID = 1L;

  private final SourceOptions options;
  private final StructType columns;
  private final HashMap<String, String> properties;
  private final @Nullable Calendar hiveCalendar;
  private boolean bareErrors;

  /**
   * Takes all the table's columns, however few are read. A table that Hive has declared comes with
   * the calendar of its Avro files, and has no column that Spark's options speak of.
   */
  public SourceTable(
      SourceOptions options,
      StructType columns,
      Configuration conf,
      @Nullable Calendar hiveCalendar) {
    this.options = options;
    this.columns = columns;
    this.hiveCalendar = hiveCalendar;
    this.properties = new HashMap<>(options.properties());
    Column row = Column.root(SparkTypes.of(columns));
    String corrupt = options.get("columnNameOfCorruptRecord");
    if (hiveCalendar == null && corrupt != null && row.field(corrupt) != null) {
      bareErrors = properties.putIfAbsent(TableProperties.ERROR_COLUMN, corrupt) == null;
    }
    addPatterns(row);
    Schema declared =
        options.format() == Format.AVRO
            ? SchemaFiles.declared(new TableProperties(properties), conf)
            : null;
    if (declared != null) {
      properties.put(SchemaFiles.LITERAL, declared.toString());
    }
  }

  /** Spark has a pattern for each kind of time, so each column gets that of its own kind. */
  private void addPatterns(Column place) {
    place.children().forEach(this::addPatterns);
    String pattern = options.patternOf(place.kind());
    if (pattern != null
        && !options.properties().containsKey(PlaceProperty.TIME_FORMATS.nameFor(place))) {
      String property = PlaceProperty.TIME_FORMATS.nameFor(place);
      String others =
          properties.getOrDefault(
              property, properties.getOrDefault(TableProperties.TIME_FORMATS, ""));
      properties.put(
          property, SourceOptions.asItem(pattern) + (others.isEmpty() ? "" : "," + others));
    }
  }

  /** Throws if the options do not suit the columns. */
  public TableFormat format() {
    TableProperties given = new TableProperties(properties);
    Engine engine =
        (bareErrors ? Engine.PLAIN.withBareErrors() : Engine.PLAIN).inSession(options.zone());
    ColumnType row = SparkTypes.of(columns);
    if (options.format() == Format.JSON) {
      return new JsonTable(new Table(row, given, engine));
    }
    Schema declared = SchemaFiles.literal(given);
    Calendar calendar = hiveCalendar != null ? hiveCalendar : options.calendar();
    WriterClock clock =
        hiveCalendar != null || calendar == Calendar.HYBRID
            ? WriterClock.of(Zone.ofJvm(), calendar, true)
            : WriterClock.of(Zone.UTC, calendar, false);
    return new AvroTable(
        new Table(declared == null ? row : inOrderOf(declared, row), given, engine),
        declared,
        clock);
  }

  /** A schema's fields count by position, and Spark's columns may be any of them in any order. */
  private static ColumnType inOrderOf(Schema given, ColumnType type) {
    Schema schema = Schemas.withoutNull(given);
    if (type.kind() == Kind.ARRAY && schema.getType() == Schema.Type.ARRAY) {
      return ColumnType.array(inOrderOf(schema.getElementType(), type.children().get(0)));
    }
    if (type.kind() == Kind.MAP && schema.getType() == Schema.Type.MAP) {
      return ColumnType.map(
          type.children().get(0), inOrderOf(schema.getValueType(), type.children().get(1)));
    }
    if (type.kind() != Kind.STRUCT || schema.getType() != Schema.Type.RECORD) {
      return type;
    }
    Column struct = Column.root(type);
    Map<String, ColumnType> fields = new LinkedHashMap<>();
    for (Schema.Field field : schema.getFields()) {
      Column own = SparkTypes.field(struct, field.name());
      fields.put(
          own == null ? field.name() : own.name(),
          own == null ? ColumnType.of(Kind.STRING) : inOrderOf(field.schema(), own.type()));
    }
    struct.children().forEach(own -> fields.putIfAbsent(own.name(), own.type()));
    return ColumnType.struct(new ArrayList<>(fields.keySet()), new ArrayList<>(fields.values()));
  }

  boolean dropsBadRows() {
    return options.dropsBadRows();
  }

  /** Whether some fault would not fail the query. */
  public boolean tolerates() {
    Table table = format().table();
    return dropsBadRows() || table.malformed() != Policy.FAIL || table.invalid() != Policy.FAIL;
  }
}
