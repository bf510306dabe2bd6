package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.PathStep;
import io.propolis.core.path.PathTree;
import io.propolis.core.table.Audit;
import io.propolis.core.table.Table;
import io.propolis.core.vector.Vectors;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Fills the columns that have paths, in one more pass over a record whose syntax is right. */
final class PathDecoder implements PathTree.Data<JsonScanner> {
  private final PathTree<JsonScanner> paths;
  private final IdentityHashMap<PathTree<JsonScanner>, KeyTable> keys = new IdentityHashMap<>();
  private final boolean entersStrings;
  private final @Nullable Audit audit;
  private ColumnVector[] columns = new ColumnVector[0];
  private int row;

  PathDecoder(Table table, boolean entersStrings) {
    this.audit = table.audit();
    this.entersStrings = entersStrings;
    paths = new PathTree<>(table.keys());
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
    paths.evaluate(this, in, start);
  }

  @Override
  public void offerChildren(JsonScanner in, int start, PathTree<JsonScanner> node) {
    in.seek(start);
    byte first = in.peek();
    if (first == '"' && entersStrings) {
      in.scanString();
      JsonScanner spelled = in.embedded();
      if (spelled != null) {
        offerChildren(spelled, 0, node);
      }
    } else if (first == '{') {
      KeyTable table = keys.computeIfAbsent(node, fresh -> new KeyTable(fresh.keys()));
      KeyTable.Key key = table.start;
      for (boolean more = in.open('}'); more; more = in.more('}')) {
        key = table.read(in, key);
        node.offerMember(key.match, null, in, in.position());
        in.skipValue();
      }
    } else if (first == '[') {
      int index = 0;
      for (boolean more = in.open(']'); more; more = in.more(']')) {
        node.offerElement(index++, in, in.position());
        in.skipValue();
      }
    }
  }
}
