package io.propolis.cli.print;

import io.propolis.avro.table.AvroRowWriter;
import io.propolis.cli.console.Output;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Writes rows as an Avro container file, under their keys where Avro allows those. */
public final class AvroOutput implements VectorOutput {
  private final AvroRowWriter writer;

  /** {@code hasNanos} says that some time was found to be finer than a microsecond. */
  public AvroOutput(
      ColumnType row, Map<String, String> properties, boolean hasNanos, String name, Output out)
      throws IOException {
    TableProperties kept =
        new TableProperties(properties)
            .without(
                key -> !key.matches("mapping\\..*|propolis\\.(write\\..*|max\\..*|time\\.zone)"));
    if (hasNanos && kept.get(TableProperties.WRITE_TIMESTAMPS) == null) {
      kept = kept.with(TableProperties.WRITE_TIMESTAMPS, "nanos");
    }
    writer = new AvroRowWriter(new Table(row, kept, Engine.PLAIN), name, out.bytes());
  }

  @Override
  public void print(ColumnVector[] vectors, int slot) throws IOException {
    writer.write(vectors, slot);
  }

  @Override
  public void finish() throws IOException {
    writer.close();
  }
}
