package io.propolis.core.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.propolis.core.text.ByteSink;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Writes each row as one JSON object, or one of its columns as a value, with no line end. */
public final class JsonRowEncoder implements RowEncoder {
  private final ByteSink bytes = new ByteSink();
  private final JsonValueWriter writer;
  private final boolean ascii;
  private final Column place;
  private final StructColumnVector record = new StructColumnVector(VectorizedRowBatch.DEFAULT_SIZE);
  private JsonGenerator json;

  public JsonRowEncoder(Column place, HostClock clock, JsonStyle style) {
    this.place = place;
    writer = new JsonValueWriter(place, clock, style);
    ascii = style.writesOnlyAscii();
    json = newGenerator();
  }

  private JsonGenerator newGenerator() {
    return JsonOutput.to(bytes).setHighestNonEscapedChar(ascii ? 127 : 0);
  }

  @Override
  public ByteSink encode(ColumnVector[] columns, int row) throws IOException {
    if (!json.getOutputContext().inRoot()) {
      // The last row failed half way.
      json = newGenerator();
    }
    bytes.reset();
    record.fields = columns;
    writer.write(json, place.parent() == null ? record : columns[place.index()], row);
    json.flush();
    return bytes;
  }
}
