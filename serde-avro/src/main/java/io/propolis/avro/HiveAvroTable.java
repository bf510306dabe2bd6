package io.propolis.avro;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.avro.container.WriteCodecs;
import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.SchemaGenerator;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.drift.Moment;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.time.Zone;
import io.propolis.core.type.ColumnType;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** An Avro table as Hive's properties and settings define it. */
final class HiveAvroTable {

  private static final String CODEC = "avro.output.codec";

  private final HiveTable definition;
  private final @Nullable Schema declared;
  private final Table table;

  /**
   * Not so for a partition of ours in a table of another format, which must have that table's
   * columns.
   */
  private final boolean schemaGivesColumns;

  HiveAvroTable(HiveTable definition) {
    this.definition = definition;
    Schema schema = TableSchema.of(definition);
    this.schemaGivesColumns =
        schema != null
            && !definition.isLoadSource()
            && Objects.toString(definition.serDe(), AvroSerDe.class.getName())
                .equals(AvroSerDe.class.getName());
    this.table =
        definition.toTable(
            schema == null
                ? definition.declaredColumns()
                : schemaGivesColumns
                    ? SchemaTypes.ofRow(schema)
                    : StockAvro.SERDE.equals(definition.serDe())
                        ? StockAvro.columns(schema, definition.conf())
                        : definition.declaredColumns());
    this.declared =
        schema != null && startsWithFieldsOf(schema, table.row().type()) ? schema : null;
    String codec = definition.get(CODEC);
    if (codec != null) {
      WriteCodecs.named(codec, -1);
    }
    if (declared != null) {
      table
          .properties()
          .refuse(
              "the table's schema says how timestamps are written",
              TableProperties.WRITE_TIMESTAMPS);
    }
    SchemaGenerator.unitOf(table.properties(), EpochUnit.MILLIS);
  }

  /**
   * Puts the schema's columns where Hive looks for them. A dynamic-partition INSERT would otherwise
   * use the metastore's, which are stale after a change of schema. A schema from a URL goes there
   * too, so that all of a query's tasks see the same one.
   */
  void declareIn(Properties properties) {
    if (declared != null && schemaGivesColumns) {
      HiveTable.declareColumns(properties, table.row().type());
      if (Objects.toString(table.properties().get(SchemaFiles.LITERAL), "none").equals("none")) {
        properties.setProperty(SchemaFiles.LITERAL, declared.toString());
      }
    }
  }

  Table table() {
    return table;
  }

  List<String> comments() {
    return declared == null || !schemaGivesColumns
        ? commentsFor(table.row().children().size())
        : declared.getFields().stream()
            .map(field -> field.doc() == null ? "" : field.doc())
            .collect(toList());
  }

  private List<String> commentsFor(int columns) {
    List<String> comments = definition.declaredComments();
    return comments.size() == columns ? comments : Collections.nCopies(columns, "");
  }

  /** Whether the schema still describes the columns, and so has their defaults and aliases. */
  private static boolean startsWithFieldsOf(Schema schema, ColumnType row) {
    List<String> fields = SchemaTypes.ofRow(schema).names();
    return row.names().size() >= fields.size()
        && row.names().subList(0, fields.size()).equals(fields);
  }

  void check(Moment moment) {
    if (!schemaGivesColumns) {
      return;
    }
    if (moment == Moment.CHANGING_COLUMNS) {
      throw new TableException(
          "The table's columns come from its Avro schema, so this would change nothing. Change"
              + " avro.schema.literal, or the file at avro.schema.url");
    }
    // A table that has come from Hive's SerDe keeps that one's types in the metastore.
    ColumnType stored = definition.declaredColumns();
    String name = definition.name();
    if (moment == Moment.PLANNING_SCAN
        && name != null
        && !Objects.toString(definition.get("partition_columns"), "").isEmpty()
        && !stored.equals(table.row().type())
        && StockAvro.hasOtherTypes(requireNonNull(declared), definition.conf())) {
      StockAvro.refusePartitionsOf(name);
    }
  }

  AvroTable forReading() {
    return new AvroTable(table, declared, StockClock.of(table, definition.conf()));
  }

  /** What the host's own reader gets right, and Hive 4 too. */
  WriterClock writerClock() {
    return table.clock().holdsInstants()
        ? WriterClock.of(Zone.ofJvm(), Calendar.HYBRID, true)
        : WriterClock.of(table.timeZoneOr(Zone.ofJvm()), Calendar.ISO, false);
  }

  Schema writerSchema() {
    if (table.errorColumn() != null) {
      throw new TableException("Cannot write to a table with an error column");
    }
    if (declared != null) {
      return declared;
    }
    return new SchemaGenerator(table, Logical.TIMESTAMP_MILLIS)
        .ofRow(
            table.row(),
            comments(),
            String.valueOf(firstOf("avro.schema.name", "name", "baseRecord")),
            definition.get("avro.schema.namespace"),
            firstOf("avro.schema.doc", "comment", null));
  }

  private @Nullable String firstOf(String name, String otherName, @Nullable String byDefault) {
    return Stream.of(definition.get(name), definition.get(otherName))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(byDefault);
  }

  CodecFactory codec() {
    Configuration conf = definition.conf();
    String name =
        definition.get(CODEC) != null
            ? requireNonNull(definition.get(CODEC))
            : conf.get(CODEC, "deflate");
    return WriteCodecs.named(name, conf.getInt("avro.mapred." + name + ".level", -1));
  }
}
