package io.propolis.pxf.write;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.container.ContainerWriter;
import io.propolis.avro.container.WriteCodecs;
import io.propolis.avro.encode.AvroRowEncoder;
import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.SchemaGenerator;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.TableException;
import io.propolis.core.table.Engine;
import io.propolis.core.table.PlaceProperty;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.write.RowEncoder;
import io.propolis.pxf.read.AvroBinding;
import io.propolis.pxf.read.AvroRows;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Writes container files, deflated unless the options say otherwise. */
public final class AvroFileFormat implements FileFormat {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);
  private static final int TEXT_ARRAY_OID = 1009;

  private final int[] positions;
  private final Table table;
  private final Schema schema;
  private final CodecFactory codec;
  private final WriterClock clock;
  private final RowEncoder encoder;

  public AvroFileFormat(ExternalTable external) throws IOException {
    Schema declared = AvroRows.declaredSchema(external);
    List<PgColumn> columns = external.columns();
    ColumnType row = PgColumn.rowType(columns);
    if (declared == null) {
      positions = IntStream.range(0, columns.size()).toArray();
      table =
          external.toTable(
              external.isStock()
                  ? row.withChildren(
                      columns.stream().map(AvroFileFormat::asStockWrites).collect(toList()))
                  : row,
              Collections.emptyMap());
    } else {
      Table given = external.toTable(row, Collections.emptyMap());
      positions = AvroBinding.bind(external, columns, declared, given.keys());
      table =
          new Table(
              inOrderOf(declared, external),
              given
                  .properties()
                  .without(name -> name.startsWith("mapping.") || PlaceProperty.isOne(name)),
              Engine.PLAIN);
    }
    table.properties().refuse("a table with it cannot be written", TableProperties.ERROR_COLUMN);
    if (declared != null) {
      table
          .properties()
          .refuse("SCHEMA says how timestamps are written", TableProperties.WRITE_TIMESTAMPS);
    }
    schema =
        declared != null
            ? declared
            : new SchemaGenerator(table, Logical.LOCAL_TIMESTAMP_MICROS)
                .ofRow(
                    table.row(),
                    Collections.nCopies(row.names().size(), ""),
                    "tableName",
                    "public.avro",
                    null);
    String name = external.options().get("COMPRESSION_CODEC", "deflate");
    String level = external.options().get("CODEC_LEVEL", "6");
    if (!level.matches("[0-9]")) {
      throw new TableException("CODEC_LEVEL must be from 0 to 9, not " + Excerpt.of(level));
    }
    codec =
        WriteCodecs.named(
            name.equalsIgnoreCase("uncompressed") ? "null" : name, Integer.parseInt(level));
    clock = WriterClock.of(table.timeZoneOr(Zone.UTC), Calendar.ISO, false);
    encoder = new AvroRowEncoder(table, schema, clock);
  }

  /**
   * Those who read a stock profile's files expect strings for what has no plain Avro type, and for
   * arrays of it.
   */
  private static ColumnType asStockWrites(PgColumn column) {
    Kind kind = column.type().innermost().kind();
    boolean plain =
        kind.isInteger()
            || EnumSet.of(Kind.BOOLEAN, Kind.FLOAT, Kind.DOUBLE, Kind.BINARY).contains(kind)
            || column.oid() == TEXT_ARRAY_OID;
    return plain ? column.type() : STRING;
  }

  /** The columns in the order of the schema's fields, and under their names. */
  private ColumnType inOrderOf(Schema record, ExternalTable external) {
    List<Schema.Field> fields = record.getFields();
    if (fields.size() != positions.length
        || Arrays.stream(positions).anyMatch(position -> position < 0)) {
      throw new TableException(
          "To write with SCHEMA, each of its fields needs a column and each column a field");
    }
    ColumnType[] types = new ColumnType[positions.length];
    for (int i = 0; i < positions.length; i++) {
      PgColumn column = external.columns().get(i);
      types[positions[i]] =
          typeFor(
              column.type(),
              Schemas.withoutNull(fields.get(positions[i]).schema()),
              external.isStock() && column.travelsAsText());
    }
    return ColumnType.struct(
        fields.stream().map(Schema.Field::name).collect(toList()), Arrays.asList(types));
  }

  /**
   * An array has the field's dimensions. The stock profile stores the database's own text in a
   * string.
   */
  private static ColumnType typeFor(ColumnType column, Schema field, boolean keepsText) {
    if (field.getType() == Schema.Type.STRING && (keepsText || column.kind() == Kind.ARRAY)) {
      return STRING;
    }
    if (column.kind() != Kind.ARRAY || field.getType() != Schema.Type.ARRAY) {
      return column;
    }
    Schema element = Schemas.withoutNull(field.getElementType());
    return ColumnType.array(
        typeFor(
            element.getType() == Schema.Type.ARRAY ? column : column.innermost(),
            element,
            keepsText));
  }

  @Override
  public int[] positions() {
    return positions;
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public String extension() {
    return ".avro";
  }

  @Override
  public Output open(OutputStream file) throws IOException {
    ContainerWriter container = new ContainerWriter(file, schema, clock, codec, table.limits());
    return new Output() {
      @Override
      public void write(ColumnVector[] columns) throws IOException {
        ByteSink record = encoder.encodeWithin(table.limits(), columns, 0);
        container.append(record.array(), record.length());
      }

      @Override
      public void close() throws IOException {
        container.close();
      }
    };
  }
}
