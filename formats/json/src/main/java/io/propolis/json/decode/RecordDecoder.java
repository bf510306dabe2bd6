package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.KeyMatcher;
import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import io.propolis.json.option.JsonOptions;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one record into a row: columns by key or position, then those with paths, then the
 * unmapped one.
 */
public final class RecordDecoder {
  private final StructDecoder columnsByKey;
  private final boolean pathsTakePositions;
  private final @Nullable PathDecoder paths;
  private final @Nullable MapDecoder unmapped;
  private long nulledBatch = -1;

  public RecordDecoder(
      JsonOptions options, Projection projection, Faults faults, MemoryBudget memory) {
    Column row = options.table().row();
    DecoderPlanner planner = new DecoderPlanner(options, projection, faults, memory);
    pathsTakePositions =
        row.children().isEmpty()
            || options.paths().values().stream()
                .anyMatch(path -> path.isEmpty() || !path.get(0).intoObject());
    KeyMatcher matcher = planner.matcher(row);

    PathDecoder root = new PathDecoder(options, memory);
    options
        .paths()
        .forEach(
            (column, path) -> {
              if (!path.isEmpty() && path.get(0).intoObject()) {
                matcher.addPathStart(path.get(0).key());
              }
              root.add(path, projection.reads(column) ? planner.plan(column) : null);
            });
    paths = options.paths().keySet().stream().anyMatch(projection::reads) ? root : null;
    Column rest = options.unmappedColumn();
    KeyTable keys =
        planner.keys(
            row,
            matcher,
            rest != null || options.paths().values().stream().anyMatch(List::isEmpty));
    columnsByKey = planner.struct(row, keys, !options.ignoresExtraKeys() && rest == null);
    unmapped = rest != null && projection.reads(rest) ? planner.map(rest, keys) : null;
  }

  /**
   * Takes the object, array or null that the scanner is at, and says whether it was a record.
   * Throws {@link SyntaxError} if it is not JSON.
   */
  public boolean decode(JsonScanner in, ColumnVector[] columns, int row) {
    return decode(in, columns, row, false);
  }

  /**
   * As {@link #decode}, into a slot that nothing has written since the batch with this number
   * began. So sparse columns can be nulled once for the batch, and not in each row.
   */
  public void decodeFresh(JsonScanner in, ColumnVector[] columns, int row, long batch) {
    if (batch != nulledBatch && columnsByKey.isSparse()) {
      columnsByKey.nullFrom(columns, row);
      nulledBatch = batch;
    }
    decode(in, columns, row, batch == nulledBatch);
  }

  private boolean decode(JsonScanner in, ColumnVector[] columns, int row, boolean nulled) {
    boolean object = in.peek() == '{';
    int start = in.position();
    if (object) {
      columnsByKey.decodeMembers(in, columns, row, nulled);
    } else if (in.peek() == 'n') {
      in.skipValue();
      Vectors.setNull(columns, row);
      return false;
    } else if (!columnsByKey.decodeByPosition(in, pathsTakePositions, columns, row)) {
      Vectors.rewind(columns, row);
      Vectors.setNull(columns, row);
      return false;
    }
    int end = in.position();
    if (paths != null) {
      paths.decode(in, start, columns, row);
    }
    if (unmapped != null) {
      MapColumnVector map = (MapColumnVector) columns[unmapped.column.index()];
      if (object) {
        in.seek(start);
        unmapped.decode(in, map, row);
      }
      if (!object || map.lengths[row] == 0) {
        Vectors.setNull(map, row);
      }
    }
    in.seek(end);
    return true;
  }
}
