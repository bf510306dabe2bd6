package io.propolis.avro.resolve;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.path.KeyRules;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Matches a file's schema with what it is to become, for tables, functions and PXF alike.
 *
 * <p>Into a schema it follows the specification, but refuses logical types that would give the same
 * bytes another meaning. Into a column it departs from the specification, and from Hive, in these:
 *
 * <ul>
 *   <li>A scalar goes into any column that its value fits, and anything goes into text.
 *   <li>A record's name matters only where a union must choose by it.
 *   <li>Fields match by the table's rules for keys.
 *   <li>A field that allows null needs no default.
 *   <li>An array of pairs makes a map.
 *   <li>A string or bytes goes into the struct, array or map that its JSON spells.
 *   <li>A union goes into a struct that has {@linkplain BranchFields a field for each branch}.
 * </ul>
 */
public final class Resolver {
  private final KeyRules keys;

  /** The plans between two record schemas, by their names. */
  private final Map<List<String>, Plan> records = new HashMap<>();

  private Resolver(KeyRules keys) {
    this.keys = keys;
  }

  /** Takes the schema that the column's type was derived from, if there is one. */
  public static Plan toColumn(
      Schema file, @Nullable Schema declared, Column column, KeyRules keys) {
    return new Resolver(keys).resolve(file, new Target(column, declared));
  }

  public static Plan toSchema(Schema writer, Schema reader) {
    return new Resolver(KeyRules.EXACT).resolve(writer, new Target(null, reader));
  }

  private Plan resolve(Schema file, Target target) {
    if (!file.isUnion()) {
      return branch(file, Collections.singletonList(file), target);
    }
    List<Schema> values = Schemas.valueBranches(file);
    return new Plan(
        Plan.Step.CHOOSE,
        file,
        target,
        file.getTypes().stream().map(type -> branch(type, values, target)).toArray(Plan[]::new));
  }

  /** Takes one of the {@code branches} that a value of the file may have. */
  private Plan branch(Schema file, List<Schema> branches, Target target) {
    return target.isColumn()
        ? intoColumn(file, branches, target)
        : intoSchema(file, branches, target);
  }

  private Plan intoColumn(Schema file, List<Schema> branches, Target target) {
    Column column = target.column();
    Schema declared = target.schemaIfAny();
    if (file.getType() == Schema.Type.NULL) {
      return new Plan(Plan.Step.VALUE, file, target);
    }
    if (column.kind() == Kind.UNION) {
      int tag = Branches.ofColumn(file, branches, declared, column, keys);
      return tag == Branches.NONE
          ? noBranch(file, target)
          : Plan.intoBranch(
              file,
              target,
              tag,
              resolve(
                  file,
                  new Target(
                      column.child(tag),
                      declared == null ? null : Schemas.valueBranches(declared).get(tag))));
    }
    if ((declared == null || Schemas.valueBranches(declared).size() > 1)
        && column.kind() == Kind.STRUCT
        && BranchFields.standsFor(column, file, branches, keys)) {
      Column field = BranchFields.fieldOf(column, file, branches, keys);
      return field == null
          ? noBranch(file, target)
          : new Plan(Plan.Step.INTO_FIELD, file, target, resolve(file, new Target(field, null)));
    }
    Schema own = declared == null ? null : Schemas.withoutNull(declared);
    if (own != null
        && column.kind() == Kind.STRUCT
        && column.parent() != null
        && Branches.belongsToAnother(file, branches, own)) {
      return noBranch(file, target);
    }
    if (column.kind() == Kind.MAP && file.getType() == Schema.Type.ARRAY) {
      return pairs(file, new Target(column, own));
    }
    Kind shape =
        file.getType() == Schema.Type.RECORD
            ? Kind.STRUCT
            : file.getType() == Schema.Type.ARRAY
                ? Kind.ARRAY
                : file.getType() == Schema.Type.MAP ? Kind.MAP : null;
    Target alike = new Target(column, own != null && own.getType() == file.getType() ? own : null);
    return shape == column.kind() ? container(file, alike) : new Plan(Plan.Step.VALUE, file, alike);
  }

  private Plan intoSchema(Schema file, List<Schema> branches, Target target) {
    Schema reader = target.schema();
    int index =
        Branches.ofSchema(
            file,
            branches,
            reader.isUnion() ? reader.getTypes() : Collections.singletonList(reader));
    if (reader.isUnion()) {
      return index == Branches.NONE
          ? Plan.mismatch(
              file, target, "the union has no branch for " + Excerpt.of(file.getFullName()))
          : Plan.intoBranch(
              file, target, index, resolve(file, new Target(null, reader.getTypes().get(index))));
    }
    if (index == Branches.NONE) {
      return Plan.mismatch(
          file,
          target,
          Excerpt.of(file.getFullName())
              + " cannot be read as "
              + Excerpt.of(reader.getFullName()));
    }
    if (file.getType() == Schema.Type.RECORD) {
      return records.computeIfAbsent(
          Arrays.asList(file.getFullName(), reader.getFullName()), pair -> container(file, target));
    }
    if (!Schemas.children(file).isEmpty()) {
      return container(file, target);
    }
    return meanTheSame(file, reader)
        ? new Plan(Plan.Step.VALUE, file, target)
        : Plan.mismatch(
            file,
            target,
            Excerpt.of(file.toString())
                + " does not mean the same as "
                + Excerpt.of(reader.toString()));
  }

  private static boolean meanTheSame(Schema writer, Schema reader) {
    Logical from = Logical.of(writer);
    Logical to = Logical.of(reader);
    return writer.getType() == Schema.Type.STRING
        || (from == to
            ? Logical.scale(writer) == Logical.scale(reader)
                && Logical.precision(writer) <= Logical.precision(reader)
            : from == Logical.NONE || to == Logical.NONE);
  }

  private static Plan noBranch(Schema file, Target target) {
    return Plan.mismatch(
        file,
        target,
        "is of the type " + Excerpt.of(file.getFullName()) + ", for which the table has no branch");
  }

  private Plan container(Schema file, Target target) {
    if (file.getType() != Schema.Type.RECORD) {
      return new Plan(
          Plan.Step.ITEMS, file, target, resolve(Schemas.children(file).get(0), target.item()));
    }
    Schema declared = target.schemaIfAny();
    Column struct = target.isColumn() ? target.column() : null;
    Schema.@Nullable Field[] sources = FieldMatching.sources(file, declared, struct, keys);
    Plan record = new Plan(Plan.Step.RECORD, file, target);
    for (int i = 0; i < sources.length; i++) {
      Schema.Field own = FieldMatching.fieldAt(declared, i);
      Target field =
          new Target(struct == null ? null : struct.child(i), own == null ? null : own.schema());
      record.fields().add(new Plan.Field(field, sources[i], own, schema -> resolve(schema, field)));
    }
    return record;
  }

  /** Avro's own maps have only strings as keys, so writers make other maps into arrays of pairs. */
  private Plan pairs(Schema file, Target map) {
    Schema pair = Schemas.withoutNull(file.getElementType());
    List<String> names =
        pair.getType() != Schema.Type.RECORD
            ? Collections.emptyList()
            : pair.getFields().stream()
                .map(field -> field.name().toLowerCase(Locale.ROOT))
                .collect(toList());
    if (names.size() != 2
        || !names.contains("key")
        || !names.contains("value")
        || Schemas.isZeroWidth(pair)) {
      return new Plan(Plan.Step.VALUE, file, new Target(map.column(), null));
    }
    Target key = new Target(map.column().child(0), null);
    return new Plan(
        Plan.Step.PAIRS,
        file,
        map,
        pair.getFields().stream()
            .map(
                field ->
                    resolve(
                        field.schema(), names.get(field.pos()).equals("key") ? key : map.item()))
            .toArray(Plan[]::new));
  }
}
