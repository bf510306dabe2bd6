package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.KeyMatcher;
import io.propolis.core.path.PathStep;
import io.propolis.core.vector.Vectors;
import io.propolis.json.option.JsonOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A tree of the columns' paths, which finds all their values in one more pass over a record. */
final class PathNode {
  private static final int MISSING = -1;

  private final JsonOptions options;
  private final List<JsonDecoder> decoders = new ArrayList<>();
  private final List<PathNode> children = new ArrayList<>();
  private final Map<String, Integer> childByKey = new HashMap<>();
  private final Map<Integer, Integer> childByIndex = new HashMap<>();
  private final KeyMatcher matcher;
  private @Nullable KeyTable keys;
  private int[] starts = new int[0];
  private int[] ranks = new int[0];

  PathNode(JsonOptions options) {
    this.options = options;
    this.matcher = new KeyMatcher(options.table().keys());
  }

  /** A path with no decoder is not read, but its keys still take their exact matches. */
  void add(List<PathStep> path, @Nullable JsonDecoder decoder) {
    if (path.isEmpty()) {
      if (decoder != null) {
        decoders.add(decoder);
      }
      return;
    }
    PathStep step = path.get(0);
    int fresh = children.size();
    int child =
        step.intoObject()
            ? childByKey.computeIfAbsent(step.key(), key -> fresh)
            : childByIndex.computeIfAbsent(step.index(), index -> fresh);
    if (child == fresh) {
      children.add(new PathNode(options));
      starts = new int[children.size()];
      ranks = new int[children.size()];
      if (step.intoObject()) {
        matcher.add(step.key(), child);
      }
    }
    children.get(child).add(path.subList(1, path.size()), decoder);
  }

  /**
   * Fills the columns at and below this node from the value at {@code start}, whose syntax is
   * right.
   */
  void decode(JsonScanner in, int start, ColumnVector[] columns, int row) {
    for (int i = 0; i < decoders.size(); i++) {
      JsonDecoder decoder = decoders.get(i);
      if (start == MISSING) {
        Vectors.setNull(columns[decoder.column.index()], row);
      } else {
        in.seek(start);
        decoder.decode(in, columns[decoder.column.index()], row);
      }
    }
    Arrays.fill(starts, MISSING);
    JsonScanner source = start == MISSING || children.isEmpty() ? in : findChildren(in, start);
    for (int i = 0; i < children.size(); i++) {
      children.get(i).decode(source, starts[i], columns, row);
    }
  }

  /**
   * Gives the scanner that the children's starts refer to, as the value may be spelled in a string.
   */
  private JsonScanner findChildren(JsonScanner in, int start) {
    in.seek(start);
    byte first = in.peek();
    if (first == '"') {
      in.scanString();
      JsonScanner spelled = in.embedded();
      if (spelled != null) {
        return findChildren(spelled, 0);
      }
    } else if (first == '{') {
      findMembers(in);
    } else if (first == '[') {
      findElements(in);
    }
    return in;
  }

  private void findMembers(JsonScanner in) {
    if (keys == null) {
      keys = new KeyTable(matcher);
    }
    KeyTable table = keys;
    KeyTable.Key key = table.start;
    for (boolean more = in.open('}'); more; more = in.more('}')) {
      key = table.read(in, key);
      for (int child : key.match.fields) {
        if (starts[child] == MISSING || ranks[child] <= key.match.rank) {
          starts[child] = in.position();
          ranks[child] = key.match.rank;
        }
      }
      in.skipValue();
    }
  }

  private void findElements(JsonScanner in) {
    int index = 0;
    for (boolean more = in.open(']'); more; more = in.more(']')) {
      Integer child = childByIndex.get(index++);
      if (child != null) {
        starts[child] = in.position();
      }
      in.skipValue();
    }
  }
}
