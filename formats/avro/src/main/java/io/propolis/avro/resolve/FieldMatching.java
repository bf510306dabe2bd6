package io.propolis.avro.resolve;

import static java.util.Objects.requireNonNull;

import io.propolis.core.path.KeyMatch;
import io.propolis.core.path.KeyMatcher;
import io.propolis.core.path.KeyRules;
import io.propolis.core.type.Column;
import java.util.BitSet;
import java.util.Collections;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the field of a record that belongs to each column or field of a table, for reading and
 * writing.
 */
public final class FieldMatching {
  private FieldMatching() {}

  /** Null past the end, as a table may have an error column after those of its schema. */
  static Schema.@Nullable Field fieldAt(@Nullable Schema record, int index) {
    return record == null || index >= record.getFields().size()
        ? null
        : record.getFields().get(index);
  }

  /**
   * For each field of the struct, or with none of the declared record, the file's field that it
   * takes or null. A mapped key wins over all else, an exact match over a loose one, and a name
   * over an alias. The name of a mapped field is an alias, as it is what the table wrote if Avro
   * does not allow the key.
   */
  public static Schema.@Nullable Field[] sources(
      Schema file, @Nullable Schema declared, @Nullable Column struct, KeyRules keys) {
    int count =
        struct != null ? struct.children().size() : requireNonNull(declared).getFields().size();
    KeyMatcher names = new KeyMatcher(keys);
    KeyMatcher aliases = new KeyMatcher(keys);
    BitSet mapped = new BitSet();
    for (int i = 0; i < count; i++) {
      Schema.Field own = fieldAt(declared, i);
      String column = struct == null ? requireNonNull(own).name() : struct.child(i).name();
      String name = own == null ? column : own.name();
      mapped.set(i, keys.isMapped(column));
      names.add(mapped.get(i) ? keys.keyOf(column) : name, i);
      if (mapped.get(i)) {
        aliases.add(name, i);
      }
      for (String alias : own == null ? Collections.<String>emptySet() : own.aliases()) {
        aliases.add(alias, i);
      }
    }
    Schema.@Nullable Field[] sources = new Schema.Field[count];
    int[] scores = new int[count];
    for (Schema.Field field : file.getFields()) {
      KeyMatch name = names.match(field.name());
      KeyMatch alias = aliases.match(field.name());
      boolean byName = name.rank >= alias.rank;
      for (int i : (byName ? name : alias).fields) {
        int score =
            !byName ? 2 * alias.rank : 2 * name.rank + 1 + (mapped.get(i) ? 2 * KeyMatch.RANKS : 0);
        if (score >= scores[i]) {
          scores[i] = score;
          sources[i] = field;
        }
      }
    }
    return sources;
  }
}
