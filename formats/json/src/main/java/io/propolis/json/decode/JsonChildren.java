package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.PathTree;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.json.option.JsonOptions;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Offers the members and elements of JSON values to paths, and leaves the scanner after the value.
 */
final class JsonChildren implements PathTree.Data<JsonScanner> {
  /** About what a wildcard keeps for each value that it has found. */
  private static final int WILDCARD_BYTES = 100;

  private final IdentityHashMap<PathTree<JsonScanner>, KeyTable> keys = new IdentityHashMap<>();
  private final boolean entersStrings;
  private final MemoryBudget memory;

  JsonChildren(JsonOptions options, MemoryBudget memory) {
    this.entersStrings = options.respeller() == null;
    this.memory = memory;
  }

  @Override
  public void offerChildren(JsonScanner in, int start, PathTree<JsonScanner> node) {
    offerChildren(in, start, node, null);
  }

  /** Takes the outline of the value, if it is the scanner's whole text. */
  void offerChildren(
      JsonScanner in, int start, PathTree<JsonScanner> node, @Nullable Outline outline) {
    in.seek(start);
    byte first = in.peek();
    int child = 0;
    int kept = node.hasWildcard() ? WILDCARD_BYTES : 0;
    if (first == '"' && entersStrings) {
      in.scanString();
      JsonScanner spelled = in.embedded();
      if (spelled != null) {
        offerChildren(spelled, 0, node);
      }
    } else if (first == '{') {
      KeyTable table = keys.computeIfAbsent(node, fresh -> new KeyTable(fresh.keys()));
      Key key = table.start;
      for (boolean more = in.open('}'); more; more = in.more('}')) {
        key = table.read(in, key);
        memory.spend(kept);
        node.offerMember(key.match, key.name != null ? key.name : key, in, in.position());
        skip(in, child++, outline);
      }
    } else if (first == '[') {

      for (boolean more = in.open(']'); more; more = in.more(']')) {
        memory.spend(kept);
        node.offerElement(child, in, in.position());
        skip(in, child++, outline);
      }
    } else {
      in.skipValue();
    }
  }

  private static void skip(JsonScanner in, int child, @Nullable Outline outline) {
    if (outline == null) {
      in.skipValue();
    } else {
      outline.skip(in, child);
    }
  }
}
