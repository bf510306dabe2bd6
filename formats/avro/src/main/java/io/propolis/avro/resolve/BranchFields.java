package io.propolis.avro.resolve;

import io.propolis.core.path.KeyRules;
import io.propolis.core.type.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A struct that stands for a union: it has a field for each branch, named as in {@code as_long} or
 * {@code as_order}. Unlike a uniontype's tags these mean the same in every file, and every engine
 * and file format can hold them.
 */
public final class BranchFields {
  private static final String PREFIX = "as_";

  /** Spark's own reader numbers the branches that are not null. */
  private static final String BY_POSITION = "member";

  private BranchFields() {}

  /** Whether the names are those of such a struct. */
  public static boolean are(List<String> names) {
    return names.size() > 1 && names.stream().allMatch(name -> name.startsWith(PREFIX));
  }

  public static String shortName(Schema branch) {
    return fieldName(branch.getName());
  }

  /** For a type whose name another namespace has too. */
  public static String fullName(Schema branch) {
    return fieldName(branch.getFullName());
  }

  private static String fieldName(String type) {
    return PREFIX + type.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "_");
  }

  /** Whether a struct stands for the union of {@code branches}, of which {@code file} is one. */
  static boolean standsFor(Column struct, Schema file, List<Schema> branches, KeyRules keys) {
    if (struct.type().names().stream().noneMatch(BranchFields::mayBeBranch)
        || branches.stream().allMatch(branch -> fieldOf(struct, branch, branches, keys) == null)) {
      return false;
    }
    // Such a struct that we have written is a record with those fields.
    return file.getType() != Schema.Type.RECORD
        || Arrays.stream(FieldMatching.sources(file, null, struct, keys))
            .allMatch(source -> source == null || !mayBeBranch(source.name()));
  }

  private static boolean mayBeBranch(String name) {
    return name.startsWith(PREFIX) || name.matches(BY_POSITION + "[0-9]+");
  }

  static @Nullable Column fieldOf(
      Column struct, Schema file, List<Schema> branches, KeyRules keys) {
    Column numbered =
        branches.size() > 1 ? named(struct, BY_POSITION + branches.indexOf(file), keys) : null;
    Column field = numbered != null ? numbered : named(struct, fullName(file), keys);
    String name = shortName(file);
    return field != null
            || branches.stream().filter(other -> shortName(other).equals(name)).count() > 1
        ? field
        : named(struct, name, keys);
  }

  private static @Nullable Column named(Column struct, String name, KeyRules keys) {
    return struct.children().stream()
        .filter(field -> keys.keyOf(field.name()).equalsIgnoreCase(name))
        .findFirst()
        .orElse(null);
  }
}
