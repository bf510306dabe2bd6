package io.propolis.pxf.read;

import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.TableException;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.files.ServerPaths;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Opens Avro files for an external table. Each file is bound by its own schema, unless SCHEMA names
 * one.
 */
public final class AvroRows {
  private final ExternalTable external;
  private final @Nullable Schema declared;
  private final Table options;
  private final Reading reading;
  private @Nullable ScanPlan plan;

  private AvroRows(Reading reading, @Nullable Schema declared) {
    this.reading = reading;
    this.external = reading.table;
    this.declared = declared;
    this.options = external.toTable(PgColumn.rowType(external.columns()), Collections.emptyMap());
  }

  /** The schema that SCHEMA or a schema property gives, if any. */
  public static @Nullable Schema declaredSchema(ExternalTable external) throws IOException {
    TableProperties properties = external.options().propertiesOver(Collections.emptyMap());
    Schema literal = SchemaFiles.literal(properties);
    String path =
        external.options().get("SCHEMA", Objects.toString(properties.get(SchemaFiles.URL), "none"));
    Schema schema =
        literal != null || path.equals("none")
            ? literal
            : Schemas.withoutNull(
                SchemaFiles.read(
                    new HadoopFile(new ServerPaths(external).resolve(path), external.conf())));
    if (schema != null && schema.getType() != Schema.Type.RECORD) {
      throw new TableException("SCHEMA must name the schema of a record");
    }
    return schema;
  }

  public static @Nullable Rows open(Reading reading, @Nullable Schema declared, Piece piece)
      throws IOException {
    AvroRows rows = new AvroRows(reading, declared);
    RecordCursor cursor =
        AvroTable.open(
            new HadoopFile(piece.path(), reading.table.conf()),
            piece.start(),
            piece.length(),
            rows.options.limits(),
            rows::bind);
    return rows.plan == null ? null : rows.plan.over(cursor, piece);
  }

  /**
   * Makes a table that has a column for each field, of the type of the external column that takes
   * it.
   */
  private AvroTable bind(Schema file) {
    Schema record = declared != null ? declared : Schemas.withoutNull(file);
    if (record.getType() != Schema.Type.RECORD) {
      throw new TableException(
          "The Avro file holds values of type "
              + Excerpt.of(record.getName())
              + ", and not records");
    }
    List<Schema.Field> fields = new ArrayList<>(record.getFields());
    // The schema finds the fields. Names are for messages, and for the properties of a column.
    List<String> names = new ArrayList<>(Collections.nCopies(fields.size(), ""));
    List<ColumnType> types =
        new ArrayList<>(Collections.nCopies(fields.size(), ColumnType.of(Kind.STRING)));
    int[] sources = AvroBinding.bind(external, record, options.keys());
    Set<Integer> taken = new HashSet<>();
    for (int i = 0; i < sources.length; i++) {
      PgColumn column = external.columns().get(i);
      if (external.isErrorColumn(column)) {

        sources[i] = names.size();
        names.add(column.name());
        types.add(ColumnType.of(Kind.STRING));
      } else if (sources[i] != AvroBinding.NO_FIELD) {
        if (!taken.add(sources[i])) {
          throw new TableException(
              "Two columns take the Avro field "
                  + Excerpt.of(fields.get(sources[i]).name())
                  + ". Drop one, or set CASE_INSENSITIVE=false if they differ in case");
        }
        names.set(sources[i], column.name());
        types.set(sources[i], typeFor(column, fields.get(sources[i]).schema()));
      }
      sources[i] = external.reads(column) ? sources[i] : ScanPlan.NO_SOURCE;
    }
    plan = new ScanPlan(reading, ColumnType.struct(names, types), sources, Collections.emptyMap());
    return new AvroTable(
        plan.sourceTable(),
        record,
        WriterClock.of(external.isStock() ? Zone.ofJvm() : Zone.UTC, Calendar.ISO, false));
  }

  private ColumnType typeFor(PgColumn column, Schema field) {
    int dimensions = 0;
    Schema element = Schemas.withoutNull(field);
    for (;
        element.getType() == Schema.Type.ARRAY;
        element = Schemas.withoutNull(element.getElementType())) {
      dimensions++;
    }
    boolean container =
        element.getType() == Schema.Type.RECORD || element.getType() == Schema.Type.MAP;
    boolean intoText =
        column.type().kind().isText()
            ? container || dimensions > 0
            : container && column.type().kind() == Kind.ARRAY;
    // The stock profile's delimited text is cast from the field's own type.
    return external.isStock() && intoText
        ? SchemaTypes.of(field)
        : column.typeWithDimensions(dimensions);
  }
}
