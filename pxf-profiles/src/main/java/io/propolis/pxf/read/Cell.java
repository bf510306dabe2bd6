package io.propolis.pxf.read;

import io.propolis.core.time.HostClock;
import io.propolis.core.type.ColumnType;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Where one column's value is in the current row: slot 0 of a vector. */
public final class Cell {
  public final ColumnType type;
  public final ColumnVector vector;

  /** What the vector's dates and times mean. */
  public final HostClock clock;

  public Cell(ColumnType type, ColumnVector vector, HostClock clock) {
    this.type = type;
    this.vector = vector;
    this.clock = clock;
  }

  /** A cell that is NULL until it is written. */
  public static Cell of(ColumnType type) {
    Cell cell = new Cell(type, Vectors.createCompact(type, 1), HostClock.WALL_CLOCK);
    Vectors.setNull(cell.vector, 0);
    return cell;
  }
}
