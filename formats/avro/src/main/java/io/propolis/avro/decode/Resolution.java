package io.propolis.avro.decode;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.schema.Nameless;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.path.KeyMatch;
import io.propolis.core.path.KeyMatcher;
import io.propolis.core.path.KeyRules;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Matches the parts of a file's schema with those of the table's. */
public final class Resolution {
  /** In place of a branch's index. */
  public static final int NO_BRANCH = -1;

  private Resolution() {}

  /**
   * For each field of the struct, the field of the file's record that it takes, or null. A mapped
   * key wins over all else, an exact match over a loose one, and a name over an alias. The name of
   * a mapped field is an alias, as it is what the table wrote if Avro does not allow the key.
   */
  public static Schema.@Nullable Field[] fields(
      Schema file, @Nullable Schema table, Column struct, KeyRules keys) {
    KeyMatcher names = new KeyMatcher(keys);
    KeyMatcher aliases = new KeyMatcher(keys);
    for (Column column : struct.children()) {
      // A table may have an error column after those of its schema.
      Schema.Field declared =
          table == null || column.index() >= table.getFields().size()
              ? null
              : table.getFields().get(column.index());
      String name = declared == null ? column.name() : declared.name();
      boolean mapped = keys.isMapped(column.name());
      names.add(mapped ? keys.keyOf(column.name()) : name, column.index());
      if (mapped) {
        aliases.add(name, column.index());
      }
      if (declared != null) {
        declared.aliases().forEach(alias -> aliases.add(alias, column.index()));
      }
    }
    Schema.@Nullable Field[] sources = new Schema.Field[struct.children().size()];
    int[] scores = new int[sources.length];
    for (Schema.Field field : file.getFields()) {
      KeyMatch name = names.match(field.name());
      KeyMatch alias = aliases.match(field.name());
      boolean byName = name.rank >= alias.rank;
      for (int column : (byName ? name : alias).fields) {
        int score =
            !byName
                ? 2 * alias.rank
                : 2 * name.rank
                    + 1
                    + (keys.isMapped(struct.child(column).name()) ? 2 * KeyMatch.RANKS : 0);
        if (score >= scores[column]) {
          scores[column] = score;
          sources[column] = field;
        }
      }
    }
    return sources;
  }

  /**
   * The branch of a uniontype for one of the file's {@code branches}. Where the table has a schema,
   * a named type never goes into the branch of another.
   */
  static int branch(
      Schema file, List<Schema> branches, @Nullable Schema table, Column union, KeyRules keys) {
    List<Schema> declared = table == null ? Collections.emptyList() : Schemas.valueBranches(table);
    int best = counterpart(file, branches, declared);
    if (best != NO_BRANCH) {
      return best;
    }
    ColumnType natural = SchemaTypes.of(file);
    int bestScore = -1;
    for (Column candidate : union.children()) {
      int fit =
          natural.kind() == Kind.STRUCT && candidate.kind() == Kind.STRUCT
              ? fitOfRecord(file, natural, candidate, keys)
              : fit(natural, candidate.type());
      boolean anothers =
          isNamed(file) && !declared.isEmpty() && isNamed(declared.get(candidate.index()));
      // Among equally good branches, the one at the same place as in the file.
      int score = 2 * fit + (candidate.index() == branches.indexOf(file) ? 1 : 0);
      if (score > bestScore && !anothers) {
        best = candidate.index();
        bestScore = score;
      }
    }
    return best;
  }

  /**
   * The index of the declared type that is the same as one of the file's {@code branches}: by full
   * name, else by alias, else by a short name that only those two have.
   */
  public static int counterpart(Schema file, List<Schema> branches, List<Schema> declared) {
    int exact = exactCounterpart(file, declared);
    if (exact != NO_BRANCH) {
      return exact;
    }
    int[] namesakes =
        IntStream.range(0, declared.size())
            .filter(i -> isNamesake(file, declared.get(i)))
            .filter(
                i -> branches.stream().noneMatch(other -> exactCounterpart(other, declared) == i))
            .toArray();
    boolean onlyTwo =
        namesakes.length == 1
            && branches.stream()
                    .filter(
                        other ->
                            exactCounterpart(other, declared) == NO_BRANCH
                                && isNamesake(other, declared.get(namesakes[0])))
                    .count()
                == 1;
    return onlyTwo ? namesakes[0] : NO_BRANCH;
  }

  private static int exactCounterpart(Schema file, List<Schema> declared) {
    int byAlias = NO_BRANCH;
    for (int i = 0; i < declared.size(); i++) {
      Schema other = declared.get(i);
      if (other.getType() == file.getType() && other.getFullName().equals(file.getFullName())) {
        return i;
      }
      if (other.getType() == file.getType()
          && isNamed(file)
          && other.getAliases().contains(file.getFullName())) {
        byAlias = i;
      }
    }
    return byAlias;
  }

  private static boolean isNamesake(Schema file, Schema declared) {
    return file.getType() == declared.getType()
        && (file.getName().equals(declared.getName())
            || Nameless.is(file)
            || Nameless.is(declared));
  }

  private static boolean isNamed(Schema schema) {
    return schema.getType() == Schema.Type.RECORD
        || schema.getType() == Schema.Type.ENUM
        || schema.getType() == Schema.Type.FIXED;
  }

  /** Whether the table's one type for a union's values is that of another of its branches. */
  static boolean belongsToAnother(Schema file, List<Schema> branches, Schema declared) {
    List<Schema> only = Collections.singletonList(declared);
    return counterpart(file, branches, only) == NO_BRANCH
        && branches.stream().anyMatch(other -> counterpart(other, branches, only) != NO_BRANCH);
  }

  /** Below zero for a struct that would take none of the record's values. */
  private static int fitOfRecord(Schema record, ColumnType natural, Column struct, KeyRules keys) {
    int shared =
        (int) Arrays.stream(fields(record, null, struct, keys)).filter(Objects::nonNull).count();
    int unfilled = Math.min(struct.children().size() - shared, 15);
    return shared == 0 ? -1 : Math.max(fit(natural, struct.type()), 16 * (1 + shared) - unfilled);
  }

  /** Higher for a branch that holds more of the type's values as what they are. */
  private static int fit(ColumnType value, ColumnType branch) {
    Kind from = value.kind();
    Kind to = branch.kind();
    if (value.toString().equalsIgnoreCase(branch.toString())) {
      return 1 << 24;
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
