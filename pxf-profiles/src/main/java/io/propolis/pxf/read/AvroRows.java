package io.propolis.pxf.read;

import static java.util.stream.Collectors.toList;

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
import io.propolis.pxf.wire.Cell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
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
  private final Map<Integer, Cell> constants;
  private @Nullable ScanPlan plan;

  private AvroRows(Reading reading, @Nullable Schema declared, Piece piece) {
    this.constants = reading.keysOf(piece.path().getParent());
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
    AvroRows rows = new AvroRows(reading, declared, piece);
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
    List<PgColumn> columns = external.columns();
    // A column that a folder fills counts only if the file has its field too.
    List<PgColumn> bound =
        IntStream.range(0, columns.size())
            .filter(
                i ->
                    !constants.containsKey(i)
                        || fields.stream()
                            .anyMatch(
                                field -> field.name().equalsIgnoreCase(columns.get(i).name())))
            .mapToObj(columns::get)
            .filter(column -> !external.isErrorColumn(column))
            .collect(toList());
    int[] positions = AvroBinding.bind(external, bound, record, options.keys());
    int[] sources = new int[columns.size()];
    for (int i = 0; i < sources.length; i++) {
      PgColumn column = columns.get(i);
      sources[i] = bound.contains(column) ? positions[bound.indexOf(column)] : ScanPlan.NO_SOURCE;
      if (external.isErrorColumn(column)) {
        sources[i] = names.size();
        names.add(column.name());
        types.add(ColumnType.of(Kind.STRING));
      } else if (sources[i] != ScanPlan.NO_SOURCE) {
        names.set(sources[i], column.name());
        types.set(sources[i], typeFor(column, fields.get(sources[i]).schema()));
      }
    }
    // Avro's own reader matches a file with SCHEMA by exact names, and ignores what Hive and Spark
    // note in it.
    Map<String, String> properties =
        external.isStock()
            ? Collections.singletonMap("case.insensitive", "false")
            : Collections.emptyMap();
    plan = new ScanPlan(reading, ColumnType.struct(names, types), sources, properties, constants);
    return new AvroTable(
        plan.sourceTable(),
        record,
        external.isStock()
            ? WriterClock.imposed(Zone.ofJvm(), Calendar.ISO, false)
            : WriterClock.ISO);
  }

  private ColumnType typeFor(PgColumn column, Schema field) {
    if (reading.stock != null && column.type().kind() != Kind.JSON) {
      ColumnType own =
          SchemaTypes.inDetail(field)
              .withScalars(
                  type ->
                      type.kind() == Kind.UUID && column.type().kind() != Kind.UUID
                          ? ColumnType.of(Kind.STRING)
                          : type);
      if (reading.stock.handsOver(column, own)) {
        return own;
      }
    }
    int dimensions = 0;
    for (Schema element = Schemas.withoutNull(field);
        element.getType() == Schema.Type.ARRAY;
        element = Schemas.withoutNull(element.getElementType())) {
      dimensions++;
    }
    return column.readType(dimensions);
  }
}
