package io.propolis.avro.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.avro.resolve.BranchFields;
import io.propolis.avro.schema.ConnectNames;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.infer.Remark;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/** Finds one type for the schemas that a place has in several files. It has no uniontype. */
final class SchemaMerger {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);

  private final Set<String> enclosingRecords = new HashSet<>();
  private final List<Remark> remarks = new ArrayList<>();
  private int types;

  List<Remark> remarks() {
    return remarks;
  }

  ColumnType merge(List<Schema> schemas, List<String> keys) {
    SchemaTypes.checkCount(++types);
    List<Schema> values =
        schemas.stream()
            .flatMap(schema -> Schemas.valueBranches(schema).stream())
            .collect(toList());
    if (values.isEmpty()) {
      return ColumnType.of(Kind.VOID);
    }
    boolean union = schemas.stream().anyMatch(schema -> Schemas.valueBranches(schema).size() > 1);
    boolean scalars = values.stream().noneMatch(SchemaMerger::isContainer);
    if (union && !(scalars && scalar(values).kind().isNumber())) {
      return branches(values, keys);
    }
    List<ColumnType> own = values.stream().map(SchemaMerger::outline).distinct().collect(toList());
    ColumnType binary = ColumnType.of(Kind.BINARY);
    if (own.contains(binary) && !Arrays.asList(binary, STRING).containsAll(own)) {
      return branches(values, keys);
    }
    if (own.size() > 1 && (!scalars || scalar(values).kind() == Kind.STRING)) {
      remarks.add(Remark.of(keys, Remark.MIXED));
      return STRING;
    }
    return alike(values, keys);
  }

  private static boolean isContainer(Schema value) {
    return value.getType() == Schema.Type.RECORD || !Schemas.children(value).isEmpty();
  }

  /** A scalar's type, or only the kind of a container. */
  private static ColumnType outline(Schema value) {
    switch (value.getType()) {
      case RECORD:
        return ColumnType.of(Kind.STRUCT);
      case ARRAY:
        return ColumnType.of(Kind.ARRAY);
      case MAP:
        return ColumnType.of(Kind.MAP);
      default:
        ColumnType annotated =
            Logical.of(value) == Logical.NONE ? ConnectNames.typeOf(value) : null;
        return annotated != null ? annotated : SchemaTypes.inDetail(value);
    }
  }

  private static ColumnType scalar(List<Schema> values) {
    return values.stream().map(SchemaMerger::outline).reduce(TypeMerger::merge).orElse(STRING);
  }

  /** Takes containers of one kind, or scalars. */
  private ColumnType alike(List<Schema> values, List<String> keys) {
    Schema.Type type = values.get(0).getType();
    if (!values.stream().allMatch(value -> value.getType() == type)
        || !isContainer(values.get(0))) {
      return scalar(values);
    }
    if (type == Schema.Type.RECORD) {
      return record(values, keys);
    }
    ColumnType item =
        merge(values.stream().map(value -> Schemas.children(value).get(0)).collect(toList()), keys);
    return type == Schema.Type.ARRAY ? ColumnType.array(item) : ColumnType.map(STRING, item);
  }

  private ColumnType branches(List<Schema> values, List<String> keys) {
    Map<String, Set<String>> namesakes =
        values.stream()
            .collect(
                Collectors.groupingBy(
                    BranchFields::shortName,
                    Collectors.mapping(BranchFields::fullName, Collectors.toSet())));
    Map<String, List<Schema>> fields = new LinkedHashMap<>();
    for (Schema value : values) {
      boolean alone = requireNonNull(namesakes.get(BranchFields.shortName(value))).size() == 1;
      fields
          .computeIfAbsent(
              alone ? BranchFields.shortName(value) : BranchFields.fullName(value),
              name -> new ArrayList<>())
          .add(value);
    }
    remarks.add(Remark.of(keys, "A union is a struct with a field for each branch"));
    return struct(fields, keys, this::alike);
  }

  private ColumnType record(List<Schema> records, List<String> keys) {
    Set<String> names = records.stream().map(Schema::getFullName).collect(Collectors.toSet());
    Map<String, List<Schema>> fields = fieldsOf(records);
    // No engine has a struct with no fields, or one inside itself.
    if (fields.isEmpty() || enclosingRecords.containsAll(names)) {
      return STRING;
    }
    names.removeAll(enclosingRecords);
    enclosingRecords.addAll(names);
    ColumnType struct = struct(fields, keys, this::merge);
    enclosingRecords.removeAll(names);
    return struct;
  }

  /**
   * Fields match in any letter case, as they do in a table, unless one record has both spellings.
   */
  private static Map<String, List<Schema>> fieldsOf(List<Schema> records) {
    Set<String> twins = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Schema record : records) {
      Set<String> own = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      record.getFields().stream()
          .map(Schema.Field::name)
          .filter(name -> !own.add(name))
          .forEach(twins::add);
    }
    Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, List<Schema>> fields = new LinkedHashMap<>();
    for (Schema record : records) {
      for (Schema.Field field : record.getFields()) {
        String name =
            twins.contains(field.name())
                ? field.name()
                : spellings.computeIfAbsent(field.name(), first -> first);
        fields.computeIfAbsent(name, fresh -> new ArrayList<>()).add(field.schema());
      }
    }
    return fields;
  }

  private static ColumnType struct(
      Map<String, List<Schema>> fields,
      List<String> keys,
      BiFunction<List<Schema>, List<String>, ColumnType> typeOf) {
    List<ColumnType> children = new ArrayList<>();
    fields.forEach(
        (name, schemas) -> children.add(typeOf.apply(schemas, Remark.under(keys, name))));
    return ColumnType.struct(new ArrayList<>(fields.keySet()), children);
  }
}
