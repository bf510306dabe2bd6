package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.PathStep;
import io.propolis.core.scan.Faults;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.json.option.JsonOptions;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Decodes JSON that stands alone, as in a cell of another table, and may be a value of any kind.
 */
public interface CellDecoder {
  /** Chooses the decoder for a cursor. */
  interface Planner {
    CellDecoder plan(
        JsonOptions options, Projection projection, Faults faults, MemoryBudget memory);
  }

  /** The value is a record, which fills a table's columns. */
  Planner ROW = RowCellDecoder::new;

  /** The value goes into a table's one column. */
  Planner COLUMN =
      (options, projection, faults, memory) -> {
        JsonDecoder decoder =
            new DecoderPlanner(options, projection, faults, memory)
                .plan(options.table().row().child(0));
        return (in, columns, row) -> {
          decoder.decode(in, columns[0], row);
          return true;
        };
      };

  /** What a path finds goes into a table's one column, which is a string. */
  static Planner at(List<PathStep> path) {
    return path.isEmpty()
        ? COLUMN
        : (options, projection, faults, memory) ->
            new PathCellDecoder(path, options, projection, faults, memory);
  }

  /**
   * Takes the value that the scanner is at. Gives false if there is no row as a whole, and throws
   * {@link SyntaxError} if it is not JSON.
   */
  boolean decode(JsonScanner in, ColumnVector[] columns, int row);
}
