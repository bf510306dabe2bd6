package io.propolis.pxf.wire;

import io.propolis.core.time.Zone;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** One column of the rows that are to be sent. */
public final class Cell {
  public final ColumnType type;
  public final ColumnVector vector;

  public Cell(ColumnType type, ColumnVector vector) {
    this.type = type;
    this.vector = vector;
  }

  /** One whose slots are NULL until they are written. */
  public static Cell of(ColumnType type, int rows) {
    Cell cell = new Cell(type, Vectors.createCompact(type, rows));
    for (int row = 0; row < rows; row++) {
      Vectors.setNull(cell.vector, row);
    }
    return cell;
  }

  /** One row of text. */
  public static Cell ofText(@Nullable String text) {
    Cell cell = of(ColumnType.of(Kind.STRING), 1);
    if (text != null) {
      ValueSink.of(cell.type, Zone.UTC).putText(cell.vector, 0, text);
    }
    return cell;
  }
}
