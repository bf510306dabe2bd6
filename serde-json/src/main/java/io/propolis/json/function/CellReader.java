package io.propolis.json.function;

import io.propolis.core.hive.WritableReader;
import io.propolis.core.hive.WritableReaders;
import io.propolis.core.hive.function.TypedValue;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.json.decode.CellDecoder;
import io.propolis.json.frame.CellCursor;
import io.propolis.json.option.JsonOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;

/** Scans one cell at a time into a Hive value, under its table's policies. */
final class CellReader {
  private final TypedValue target;
  private final CellCursor cursor;
  private final Scan scan;
  private final Batch batch;
  private final WritableReader result;

  CellReader(TypedValue target, CellDecoder.Planner decoder) {
    this.target = target;
    cursor = new CellCursor(new JsonOptions(target.table), decoder);
    scan = ScanRequest.of(Projection.all(target.table.row())).inMemory(target.table, cursor);
    batch = new Batch(target.vectors, 1);
    result = WritableReaders.of(target.column.type(), true);
  }

  @Nullable Object read(BinaryComparable cell) {
    cursor.setCell(cell.getBytes(), cell.getLength());
    try {
      return scan.next(batch) && (cursor.gaveValue() || tellsError())
          ? result.readNullable(target.vector, 0)
          : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean tellsError() {
    Column error = target.table.errorColumn();
    return error != null && !target.vectors[error.index()].isNull[0];
  }
}
