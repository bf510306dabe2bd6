package io.propolis.avro.resolve;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.schema.Nameless;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.Schemas;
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

/** Chooses the branch of a union for a value of the file. */
final class Branches {
  /** In place of an index. */
  static final int NONE = -1;

  private static final List<Schema.Type> NUMBERS =
      Arrays.asList(Schema.Type.INT, Schema.Type.LONG, Schema.Type.FLOAT, Schema.Type.DOUBLE);
  private static final List<Schema.Type> BYTES =
      Arrays.asList(Schema.Type.STRING, Schema.Type.BYTES);

  private Branches() {}

  /** By the specification: the same type, or else the first that it is promoted to. */
  static int ofSchema(Schema file, List<Schema> branches, List<Schema> declared) {
    int same = counterpart(file, branches, declared);
    if (same != NONE && DatumInput.fixedSize(file) == DatumInput.fixedSize(declared.get(same))) {
      return same;
    }
    return IntStream.range(0, declared.size())
        .filter(i -> promotes(file.getType(), declared.get(i).getType()))
        .findFirst()
        .orElse(NONE);
  }

  private static boolean promotes(Schema.Type from, Schema.Type to) {
    return (NUMBERS.contains(from) && NUMBERS.indexOf(from) < NUMBERS.indexOf(to))
        || (BYTES.contains(from) && BYTES.contains(to));
  }

  /**
   * The branch of a uniontype for one of the file's {@code branches}. Where the table has a schema,
   * a named type never goes into the branch of another.
   */
  static int ofColumn(
      Schema file, List<Schema> branches, @Nullable Schema table, Column union, KeyRules keys) {
    List<Schema> declared = table == null ? Collections.emptyList() : Schemas.valueBranches(table);
    int best = counterpart(file, branches, declared);
    if (best != NONE) {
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
  private static int counterpart(Schema file, List<Schema> branches, List<Schema> declared) {
    int exact = exactCounterpart(file, declared);
    if (exact != NONE) {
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
                            exactCounterpart(other, declared) == NONE
                                && isNamesake(other, declared.get(namesakes[0])))
                    .count()
                == 1;
    return onlyTwo ? namesakes[0] : NONE;
  }

  private static int exactCounterpart(Schema file, List<Schema> declared) {
    int byAlias = NONE;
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
    return counterpart(file, branches, only) == NONE
        && branches.stream().anyMatch(other -> counterpart(other, branches, only) != NONE);
  }

  /** Below zero for a struct that would take none of the record's values. */
  private static int fitOfRecord(Schema record, ColumnType natural, Column struct, KeyRules keys) {
    int shared =
        (int)
            Arrays.stream(FieldMatching.sources(record, null, struct, keys))
                .filter(Objects::nonNull)
                .count();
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
}
