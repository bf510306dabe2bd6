package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.PathTree;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.json.option.JsonOptions;
import java.util.IdentityHashMap;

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
    in.seek(start);
    byte first = in.peek();
    int kept = node.hasWildcard() ? WILDCARD_BYTES : 0;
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
        memory.spend(kept);
        node.offerMember(key.match, key.name != null ? key.name : key, in, in.position());
        in.skipValue();
      }
    } else if (first == '[') {
      int index = 0;
      for (boolean more = in.open(']'); more; more = in.more(']')) {
        memory.spend(kept);
        node.offerElement(index++, in, in.position());
        in.skipValue();
      }
    } else {
      in.skipValue();
    }
  }
}
