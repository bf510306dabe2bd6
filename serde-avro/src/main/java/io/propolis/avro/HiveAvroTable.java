package io.propolis.avro;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.avro.container.WriteCodecs;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.SchemaGenerator;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.table.Table;
import io.propolis.core.time.Zone;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.jspecify.annotations.Nullable;

/** An Avro table as Hive's properties and settings define it. */
public final class HiveAvroTable {
  private static final String LITERAL = "avro.schema.literal";
  private static final String URL_PROPERTY = "avro.schema.url";
  private static final String CODEC = "avro.output.codec";

  private final HiveTable definition;
  private final @Nullable Schema declared;
  private final Table table;

  public HiveAvroTable(HiveTable definition) {
    this.definition = definition;
    this.declared = declaredSchema(definition);
    this.table =
        definition.toTable(
            declared == null ? definition.declaredColumns() : SchemaTypes.ofRow(declared));
    String codec = definition.get(CODEC);
    if (codec != null) {
      WriteCodecs.named(codec, -1);
    }
  }

  /** The schema that the table's properties give, if any. */
  public static @Nullable Schema declaredSchema(HiveTable definition) {
    String literal = setting(definition, LITERAL);
    String url = setting(definition, URL_PROPERTY);
    try {
      if (literal != null) {
        return Schemas.withoutNull(Schemas.parse(literal));
      }
      return url == null
          ? null
          : Schemas.withoutNull(
              SchemaFiles.read(new HadoopFile(new Path(url.trim()), definition.conf())));
    } catch (IllegalArgumentException e) {
      throw definition
          .properties()
          .wrong(literal != null ? LITERAL : URL_PROPERTY, String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable String setting(HiveTable definition, String name) {
    String value = definition.get(name);
    return "none".equals(value) ? null : value;
  }

  /**
   * Puts the schema's columns where Hive looks for them. A dynamic-partition INSERT would otherwise
   * use the metastore's, which are stale after a change of schema. A schema from a URL goes there
   * too, so that all of a query's tasks see the same one.
   */
  void declareIn(Properties properties) {
    if (declared != null) {
      HiveTable.declareColumns(properties, table.row().type());
      if (setting(definition, LITERAL) == null) {
        properties.setProperty(LITERAL, declared.toString());
      }
    }
  }

  public Table table() {
    return table;
  }

  List<String> comments() {
    return declared == null
        ? definition.declaredComments()
        : declared.getFields().stream()
            .map(field -> field.doc() == null ? "" : field.doc())
            .collect(toList());
  }

  /**
   * The table for a reader that is not Hive, to which files that name no zone or calendar are UTC
   * and ISO.
   */
  public AvroTable outsideHive(boolean tolerant) {
    return new AvroTable(tolerant ? table.tolerant() : table, declared, WriterClock.ISO);
  }

  AvroTable forReading() {
    return new AvroTable(table, declared, stockClock());
  }

  /** How the host's own reader takes a file that names no zone or calendar. */
  private WriterClock stockClock() {
    if (table.clock().holdsInstants()) {
      return WriterClock.of(Zone.ofJvm(), false, true);
    }
    Configuration conf = definition.conf();
    Zone zone =
        conf.getBoolean("hive.avro.timestamp.skip.conversion", false) ? Zone.UTC : Zone.ofJvm();
    // Hive 3.1 has neither of the next two settings, and converts nothing.
    String proleptic = "hive.avro.proleptic.gregorian.default";
    String legacyRules = "hive.avro.timestamp.legacy.conversion.enabled";
    return WriterClock.of(
        table.timeZoneOr(zone),
        conf.getBoolean(proleptic, HiveConf.getConfVars(proleptic) == null),
        conf.getBoolean(legacyRules, HiveConf.getConfVars(legacyRules) != null));
  }

  /** What the host's own reader gets right, and Hive 4 too. */
  WriterClock writerClock() {
    return table.clock().holdsInstants()
        ? WriterClock.of(Zone.ofJvm(), false, true)
        : WriterClock.of(table.timeZoneOr(Zone.ofJvm()), true, false);
  }

  Schema writerSchema() {
    if (table.errorColumn() != null) {
      throw new TableException("Cannot write to a table with an error column");
    }
    if (declared != null) {
      return declared;
    }
    return new SchemaGenerator(Logical.TIMESTAMP_MILLIS)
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
