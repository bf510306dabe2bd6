package io.propolis.core.scan;

import io.propolis.core.type.Projection;
import java.util.NoSuchElementException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** The cursor of a split that has no records. */
public final class EmptyCursor implements RecordCursor {
  private final Faults faults = new Faults();

  @Override
  public void project(Projection projection) {}

  @Override
  public boolean next(ColumnVector[] columns, int row) {
    return false;
  }

  @Override
  public void decodeAgain(ColumnVector[] columns, int row) {
    throw new NoSuchElementException();
  }

  @Override
  public Faults faults() {
    return faults;
  }

  @Override
  public String recordText() {
    throw new NoSuchElementException();
  }

  @Override
  public String locate(int position) {
    throw new NoSuchElementException();
  }

  @Override
  public int recordPosition() {
    throw new NoSuchElementException();
  }

  @Override
  public long fileOffset() {
    return 0;
  }

  @Override
  public void close() {}
}
