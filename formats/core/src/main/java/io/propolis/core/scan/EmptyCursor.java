package io.propolis.core.scan;

import io.propolis.core.table.Limits;
import io.propolis.core.type.Projection;
import java.util.NoSuchElementException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** The cursor of a split that has no records. */
public final class EmptyCursor extends BaseCursor {
  public EmptyCursor() {
    super(Limits.DEFAULT);
  }

  @Override
  public Plan plan(Projection projection) {
    return () -> {};
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) {
    return false;
  }

  @Override
  public void decodeAgain(ColumnVector[] columns, int row) {
    throw new NoSuchElementException();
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
  public void close() {}
}
