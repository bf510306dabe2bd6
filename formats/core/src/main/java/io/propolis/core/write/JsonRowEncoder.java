package io.propolis.core.write;

import io.propolis.core.text.ByteSink;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Writes each row as one JSON object, or one of its columns as a value, with no line end. */
public final class JsonRowEncoder implements RowEncoder {
  private final JsonText json;
  private final JsonValueWriter writer;

  private final Column place;
  private final StructColumnVector record = new StructColumnVector(VectorizedRowBatch.DEFAULT_SIZE);

  public JsonRowEncoder(Column place, HostClock clock, JsonStyle style) {
    this.place = place;
    writer = new JsonValueWriter(place, clock, style);
    json = new JsonText(style.writesOnlyAscii());
  }

  @Override
  public ByteSink encode(ColumnVector[] columns, int row) {
    json.start();
    record.fields = columns;
    writer.write(json, place.parent() == null ? record : columns[place.index()], row);
    return json.finish();
  }
}
