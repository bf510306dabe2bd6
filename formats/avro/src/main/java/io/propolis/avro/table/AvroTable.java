package io.propolis.avro.table;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.container.ContainerReader;
import io.propolis.avro.datum.DatumException;
import io.propolis.avro.decode.ContainerCursor;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.DataException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.Closing;
import io.propolis.core.scan.EmptyCursor;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Limits;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import java.io.IOException;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A table of Avro container files, free of any host. */
public final class AvroTable implements TableFormat {

  private final Table table;
  private final @Nullable Schema schema;
  private final WriterClock defaultClock;

  /**
   * Takes the schema that the columns were derived from, if any, and the clock of files that name
   * none.
   */
  public AvroTable(Table table, @Nullable Schema schema, WriterClock defaultClock) {
    this.table = table;
    this.schema = schema;
    this.defaultClock = defaultClock.under(table.properties());
    table.properties().refuseJsonOnly();
    table.properties().refuseManifest();
    table.properties().refuseLineSkipping();
  }

  /**
   * A table declared by its columns alone, for which files that name no zone or calendar are UTC
   * and ISO.
   */
  public static AvroTable ofColumns(Table table) {
    return ofColumns(table, WriterClock.ISO);
  }

  public static AvroTable ofColumns(Table table, WriterClock defaultClock) {
    return new AvroTable(table, null, defaultClock);
  }

  /** A table with the columns of the schema that its properties give. */
  public static AvroTable ofSchema(
      TableProperties properties, Configuration conf, Engine engine, WriterClock defaultClock) {
    Schema schema = requireNonNull(SchemaFiles.declared(properties, conf));
    return new AvroTable(
        new Table(SchemaTypes.ofRow(schema), properties, engine), schema, defaultClock);
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public RecordCursor open(ByteSource file, long start, long length) throws IOException {
    return open(file, start, length, table.limits(), fileSchema -> this);
  }

  /** Opens a file as the table that the caller makes of the file's schema. */
  public static RecordCursor open(
      ByteSource file, long start, long length, Limits limits, Function<Schema, AvroTable> tableFor)
      throws IOException {
    try {
      ContainerReader reader = ContainerReader.open(file, start, start + length, limits);
      return reader == null
          ? new EmptyCursor()
          : Closing.onFailure(
              reader,
              () -> {
                Schema fileSchema = reader.header().schema();
                AvroTable avro = tableFor.apply(fileSchema);
                return new ContainerCursor(
                    file.name(), reader, fileSchema, avro.table, avro.schema, avro.defaultClock);
              });
    } catch (DatumException e) {
      throw new DataException(file.name() + ", byte 0: " + e.problem());
    }
  }
}
