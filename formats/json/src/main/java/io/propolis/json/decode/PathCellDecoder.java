package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.PathStep;
import io.propolis.core.path.PathTree;
import io.propolis.core.scan.Faults;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Utf8;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import io.propolis.json.option.JsonOptions;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Gives what a path finds as text, or all that a wildcard finds as a JSON array. */
final class PathCellDecoder implements CellDecoder {
  private final PathTree<JsonScanner> tree;
  private final JsonChildren children;
  private final PathTree.Data<JsonScanner> notingEnd = this::offerChildren;
  private final RecentOutlines outlines;
  private final JsonDecoder text;
  private final ByteSink array = new ByteSink();
  private @Nullable JsonScanner foundIn;
  private int foundAt;
  private int end;

  /** The path has at least one step. */
  PathCellDecoder(
      List<PathStep> path,
      JsonOptions options,
      Projection projection,
      Faults faults,
      MemoryBudget memory) {
    children = new JsonChildren(options, memory);
    outlines = new RecentOutlines(options.table().limits());
    text =
        new DecoderPlanner(options, projection, faults, memory)
            .plan(options.table().row().child(0));
    tree = new PathTree<>(options.table().keys());
    tree.add(path, path.stream().anyMatch(PathStep::isWildcard) ? this::append : this::keep);
  }

  @Override
  public boolean decode(JsonScanner in, ColumnVector[] columns, int row) {
    array.reset();
    foundIn = null;
    tree.evaluate(notingEnd, in, in.position());
    if (array.length() > 0) {
      putArray((BytesColumnVector) columns[0], row);
    } else if (foundIn != null) {
      foundIn.seek(foundAt);
      text.decode(foundIn, columns[0], row);
    } else {
      Vectors.setNull(columns, row);
    }
    in.seek(end);
    return true;
  }

  /** The first step walks the whole value, and so checks its syntax. */
  private void offerChildren(JsonScanner in, int start, PathTree<JsonScanner> node) {
    if (node == tree) {
      children.offerChildren(in, start, node, outlines.of(in));
      end = in.position();
    } else {
      children.offerChildren(in, start, node);
    }
  }

  private void keep(JsonScanner in, int start) {
    foundIn = start == PathTree.MISSING ? null : in;
    foundAt = start;
  }

  private void append(JsonScanner in, int start) {
    if (start != PathTree.MISSING) {
      in.seek(start);
      in.peek();
      int from = in.position();
      in.skipValue();
      array.write(array.length() == 0 ? '[' : ',');
      array.write(in.buffer(), from, in.position() - from);
    }
  }

  private void putArray(BytesColumnVector vector, int row) {
    array.write(']');
    if (Utf8.isValid(array.array(), 0, array.length())) {
      vector.setRef(row, array.array(), 0, array.length());
      vector.isNull[row] = false;
    } else {
      text.faults.invalid(
          text.column, 0, Excerpt.of(array.array(), 0, array.length()), JsonDecoder.NOT_TEXT);
      Vectors.setNull(vector, row);
    }
  }
}
