package io.propolis.avro.decode;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Matches the parts of a file's schema with those of the table's. */
public final class Resolution {
  private Resolution() {}

  /**
   * For each field of the file's record, the field of the struct that takes it, or null. A name
   * wins over an alias, and either over the same in another letter case.
   */
  static @Nullable Column[] fields(
      Schema file, @Nullable Schema table, Column struct, boolean ignoreCase) {
    @Nullable Column[] targets = new Column[file.getFields().size()];
    Map<String, Schema.Field> exact = new HashMap<>();
    Map<String, Schema.Field> loose = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Schema.Field field : file.getFields()) {
      exact.put(field.name(), field);
      loose.put(field.name(), field);
    }
    BitSet bound = new BitSet();
    for (int round = 0; round < (ignoreCase ? 4 : 2); round++) {
      for (Column column : struct.children()) {
        Schema.Field declared = // A table may have an error column after those of its schema.
            table == null || column.index() >= table.getFields().size()
                ? null
                : table.getFields().get(column.index());
        for (String name : namesOf(column, declared, round % 2 == 1)) {
          Schema.Field field = (round < 2 ? exact : loose).get(name);
          if (field != null && targets[field.pos()] == null && !bound.get(column.index())) {
            targets[field.pos()] = column;
            bound.set(column.index());
          }
        }
      }
    }
    return targets;
  }

  private static Collection<String> namesOf(
      Column column, Schema.@Nullable Field declared, boolean aliases) {
    if (aliases) {
      return declared == null ? Collections.emptySet() : declared.aliases();
    }
    return Collections.singleton(declared == null ? column.name() : declared.name());
  }

  /**
   * The branch of a uniontype for a value of the file, which is the {@code ordinal}th of its own
   * union's.
   */
  static int branch(Schema file, int ordinal, @Nullable Schema table, Column union) {
    List<Schema> declared = table == null ? Collections.emptyList() : Schemas.valueBranches(table);
    for (int tag = 0; tag < declared.size(); tag++) {
      if (isSameBranch(file, declared.get(tag))) {
        return tag;
      }
    }
    ColumnType natural = SchemaTypes.of(file);
    int best = 0;
    int bestScore = -1;
    for (Column candidate : union.children()) {
      // Among equally good branches, the one at the same place as in the file.
      int score = 2 * fit(natural, candidate.type()) + (candidate.index() == ordinal ? 1 : 0);
      if (score > bestScore) {
        best = candidate.index();
        bestScore = score;
      }
    }
    return best;
  }

  /** Whether the types are the same, and their names too if they have any. */
  public static boolean isSameBranch(Schema file, Schema declared) {
    boolean named =
        file.getType() == Schema.Type.RECORD
            || file.getType() == Schema.Type.ENUM
            || file.getType() == Schema.Type.FIXED;
    return file.getType() == declared.getType()
        && (file.getName().equals(declared.getName())
            || (named && declared.getAliases().contains(file.getFullName())));
  }

  /** Higher for a branch that holds more of the type's values as what they are. */
  private static int fit(ColumnType value, ColumnType branch) {
    Kind from = value.kind();
    Kind to = branch.kind();
    if (value.toString().equalsIgnoreCase(branch.toString())) {
      return 1 << 24;
    }
    if (from == Kind.STRUCT && to == Kind.STRUCT) {
      long shared =
          value.names().stream()
              .filter(name -> branch.names().stream().anyMatch(name::equalsIgnoreCase))
              .count();
      return shared == 0 ? 0 : 8 + (int) shared;
    }
    if (from == to) {
      return 7;
    }
    if (from.isInteger() && to.isInteger()) {
      return 6;
    }
    if ((from.isText() && to.isText())
        || (from.isTime() && to.isTime())
        || (from == Kind.FLOAT && to == Kind.DOUBLE)) {
      return 5;
    }
    if (from.isNumber() && to.isNumber()) {
      return to.isInteger() ? 1 : to == Kind.FLOAT ? 3 : 4;
    }
    return to.isText() ? 2 : 0;
  }

  /**
   * The table's text for each of the file's symbols: its default, if it has one and lacks the
   * symbol.
   */
  public static List<String> symbols(Schema file, @Nullable Schema table) {
    if (table == null || table.getEnumDefault() == null) {
      return file.getEnumSymbols();
    }
    return file.getEnumSymbols().stream()
        .map(symbol -> table.hasEnumSymbol(symbol) ? symbol : table.getEnumDefault())
        .collect(toList());
  }
}
