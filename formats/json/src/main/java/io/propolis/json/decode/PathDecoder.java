package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.PathStep;
import io.propolis.core.path.PathTree;
import io.propolis.core.table.Audit;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import io.propolis.json.option.JsonOptions;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Fills the columns that have paths, in one more pass over a record whose syntax is right. */
final class PathDecoder {
  private final PathTree<JsonScanner> paths;
  private final JsonChildren children;
  private final @Nullable Audit audit;
  private ColumnVector[] columns = new ColumnVector[0];
  private int row;

  PathDecoder(JsonOptions options, MemoryBudget memory) {
    audit = options.table().audit();
    children = new JsonChildren(options, memory);
    paths = new PathTree<>(options.table().keys());
  }

  /** A column that is not read has no decoder. */
  void add(List<PathStep> path, @Nullable JsonDecoder decoder) {
    paths.add(
        path,
        decoder == null
            ? null
            : (in, start) -> {
              if (start == PathTree.MISSING) {
                Vectors.setNull(columns[decoder.column.index()], row);
              } else {
                if (audit != null) {
                  audit.filled(decoder.column);
                }
                in.seek(start);
                decoder.decode(in, columns[decoder.column.index()], row);
              }
            });
  }

  void decode(JsonScanner in, int start, ColumnVector[] vectors, int slot) {
    columns = vectors;
    row = slot;
    paths.evaluate(children, in, start);
  }
}
