package io.propolis.avro;

import io.propolis.avro.container.ContainerReader;
import io.propolis.avro.datum.DatumException;
import io.propolis.avro.decode.ContainerCursor;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.DataException;
import io.propolis.core.batch.EmptyCursor;
import io.propolis.core.batch.RecordCursor;
import io.propolis.core.batch.TableFormat;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.Closing;
import io.propolis.core.table.Table;
import java.io.IOException;
import org.apache.avro.Schema;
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
    this.defaultClock = defaultClock;
    table.properties().refuseJsonOnly();
    table.properties().refuseManifest();
    // Read here only to refuse a wrong value before any file is opened.
    table.properties().getBoolean("case.insensitive", true);
  }

  /**
   * A table declared by its columns alone, for which files that name no zone or calendar are UTC
   * and ISO.
   */
  public static AvroTable ofColumns(Table table) {
    return new AvroTable(table, null, WriterClock.ISO);
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public RecordCursor open(ByteSource file, long start, long length) throws IOException {
    try {
      ContainerReader reader = ContainerReader.open(file, start, start + length, table.limits());
      return reader == null
          ? new EmptyCursor()
          : Closing.onFailure(
              reader, () -> new ContainerCursor(file.name(), reader, table, schema, defaultClock));
    } catch (DatumException e) {
      throw new DataException(file.name() + ", byte 0: " + e.problem());
    }
  }
}
