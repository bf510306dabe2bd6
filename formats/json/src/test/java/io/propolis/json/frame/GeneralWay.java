package io.propolis.json.frame;

import io.propolis.core.io.ByteSource;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Table;
import java.io.IOException;

/** A table that is read with none of the short cuts, as the reference for them. */
public record GeneralWay(TableFormat json) implements TableFormat {
  @Override
  public Table table() {
    return json.table();
  }

  @Override
  public RecordCursor open(ByteSource file, long start, long length) throws IOException {
    RecordCursor cursor = json.open(file, start, length);
    if (cursor instanceof JsonCursor records) {
      records.in.forgoShortCuts();
    }
    return cursor;
  }
}
