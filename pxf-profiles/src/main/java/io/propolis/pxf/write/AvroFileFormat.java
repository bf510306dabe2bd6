package io.propolis.pxf.write;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.container.ContainerWriter;
import io.propolis.avro.container.WriteCodecs;
import io.propolis.avro.encode.AvroRowEncoder;
import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.SchemaGenerator;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.TableException;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.write.RowEncoder;
import io.propolis.pxf.read.AvroRows;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Writes container files, deflated unless the options say otherwise. */
public final class AvroFileFormat implements FileFormat {
  private final Table table;
  private final Schema schema;
  private final CodecFactory codec;
  private final WriterClock clock;
  private final RowEncoder encoder;

  public AvroFileFormat(ExternalTable external) throws IOException {
    Schema declared = AvroRows.declaredSchema(external);
    ColumnType row = PgColumn.rowType(external.columns());
    table =
        external.toTable(
            external.isStock() && declared == null ? asStockWrites(row) : row,
            Collections.emptyMap());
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

  /** Those who read a stock profile's files expect strings for what has no plain Avro type. */
  private static ColumnType asStockWrites(ColumnType type) {
    List<ColumnType> children =
        type.children().stream().map(AvroFileFormat::asStockWrites).collect(toList());
    if (type.kind().isNested()) {
      return type.kind() == Kind.ARRAY
          ? ColumnType.array(children.get(0))
          : ColumnType.struct(type.names(), children);
    }
    boolean plain =
        type.kind().isInteger()
            || Arrays.asList(Kind.BOOLEAN, Kind.FLOAT, Kind.DOUBLE, Kind.BINARY)
                .contains(type.kind());
    return plain ? type : ColumnType.of(Kind.STRING);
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
