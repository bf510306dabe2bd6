package io.propolis.cli.files;

import io.propolis.core.io.ByteSource;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.scan.TableScan;
import io.propolis.core.table.Table;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import java.io.IOException;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Reads all the columns of a whole file, through the scan that the hosts use. */
public final class RowLoop {
  private RowLoop() {}

  /** Gives each row in slot 0 of the vectors, until the action answers false. */
  public static void run(
      TableFormat format,
      ByteSource file,
      long length,
      FaultListener listener,
      Predicate<ColumnVector[]> action)
      throws IOException {
    Table table = format.table();
    ColumnVector[] vectors = Vectors.createChildren(table.row().type(), 1);
    try (TableScan scan =
        new TableScan(table, format.open(file, 0, length), Projection.all(table.row()), listener)) {
      while (scan.fill(vectors, 1) > 0 && action.test(vectors)) {
        Vectors.rewind(vectors, 0);
      }
    }
  }
}
