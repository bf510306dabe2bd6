package io.propolis.avro.table;

import io.propolis.avro.container.ContainerWriter;
import io.propolis.avro.container.WriteCodecs;
import io.propolis.avro.encode.AvroRowEncoder;
import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.SchemaGenerator;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.table.Table;
import io.propolis.core.text.ByteSink;
import io.propolis.core.time.Zone;
import io.propolis.core.write.RowEncoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Writes a table's rows as a container file, in which wall clocks stay wall clocks. */
public final class AvroRowWriter implements Closeable {
  private final Table table;
  private final RowEncoder encoder;
  private final ContainerWriter container;

  /** A deflated file with a schema of this name. Takes over the stream. */
  public AvroRowWriter(Table table, String name, OutputStream out) throws IOException {
    this(
        table,
        schemaOf(table, name, null),
        WriteCodecs.named("deflate", -1),
        Collections.emptyMap(),
        out);
  }

  public AvroRowWriter(
      Table table,
      Schema schema,
      CodecFactory codec,
      Map<String, String> metadata,
      OutputStream out)
      throws IOException {
    WriterClock clock = WriterClock.of(table.timeZoneOr(Zone.UTC), Calendar.ISO, false);
    Map<String, String> all = new LinkedHashMap<>(clock.toMetadata());
    all.putAll(metadata);
    this.table = table;
    this.encoder = new AvroRowEncoder(table, schema, clock);
    this.container = new ContainerWriter(out, schema, all, codec, table.limits());
  }

  public static Schema schemaOf(Table table, String name, @Nullable String namespace) {
    return new SchemaGenerator(table, Logical.LOCAL_TIMESTAMP_MICROS)
        .ofRow(
            table.row(),
            Collections.nCopies(table.row().children().size(), ""),
            name,
            namespace,
            null);
  }

  public void write(ColumnVector[] columns, int row) throws IOException {
    ByteSink record = encoder.encodeWithin(table.limits(), columns, row);
    container.append(record.array(), record.length());
  }

  @Override
  public void close() throws IOException {
    container.close();
  }
}
