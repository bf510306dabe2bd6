package io.propolis.avro.schema;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.path.KeyRules;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Makes the schema that Hive would make for a column list: all optional, with records named in
 * turn.
 */
public final class SchemaGenerator {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_]*");

  private final Logical timestamps;
  private final Logical instants;
  private final KeyRules keys;
  private int records;

  /** Takes the type of timestamps where the table names no unit. Hive's is milliseconds. */
  public SchemaGenerator(Table table, Logical usual) {
    EpochUnit unit = unitOf(table.properties(), usual.unit());
    timestamps = usual.inUnit(unit);
    instants = unit == EpochUnit.NANOS ? Logical.TIMESTAMP_NANOS : Logical.TIMESTAMP_MICROS;
    keys = table.keys();
  }

  public static EpochUnit unitOf(TableProperties properties, EpochUnit usual) {
    return properties.getChoice(
        TableProperties.WRITE_TIMESTAMPS, usual, EnumSet.range(EpochUnit.MILLIS, EpochUnit.NANOS));
  }

  /** Takes a comment for each column, empty where it has none. The name may hold a namespace. */
  public Schema ofRow(
      Column row,
      List<String> comments,
      String name,
      @Nullable String namespace,
      @Nullable String doc) {
    boolean legal =
        Arrays.stream(name.split("\\.", -1)).allMatch(part -> NAME.matcher(part).matches());
    return Schema.createRecord(
        legal ? name : "baseRecord", doc, namespace, false, fields(row, comments));
  }

  private List<Schema.Field> fields(Column struct, List<String> comments) {
    List<Schema.Field> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Column field : struct.children()) {
      // A key that Avro does not allow gives way to the column's own name, which reads back too.
      String name =
          NAME.matcher(keys.keyOf(field.name())).matches()
              ? keys.keyOf(field.name())
              : field.name();
      if (!names.add(name)) {
        throw new TableException(
            "Cannot write column " + field + ", as another has the same key: " + Excerpt.of(name));
      }
      if (!NAME.matcher(name).matches()) {
        throw new TableException(
            "Cannot write column "
                + Excerpt.of(field.toString())
                + ": a name in Avro has only letters, digits and _, and no digit first");
      }
      String comment = comments.get(field.index());
      fields.add(
          new Schema.Field(
              name,
              optional(field),
              comment.isEmpty() ? null : comment,
              JsonProperties.NULL_VALUE));
    }
    return fields;
  }

  private Schema optional(Column column) {
    List<Schema> branches = new ArrayList<>();
    branches.add(Schema.create(Schema.Type.NULL));
    if (column.kind() == Kind.VOID) {
      return branches.get(0);
    }
    if (column.kind() == Kind.UNION) {
      column.children().forEach(branch -> branches.add(of(branch)));
    } else {
      branches.add(of(column));
    }
    try {
      return Schema.createUnion(branches);
    } catch (AvroRuntimeException e) {
      throw new TableException(
          "Cannot write column "
              + column
              + ": Avro cannot tell the branches of "
              + column.type()
              + " apart");
    }
  }

  /** The schema of a column's values that are not null. */
  public Schema of(Column column) {
    ColumnType type = column.type();
    switch (type.kind()) {
      case BOOLEAN:
        return Schema.create(Schema.Type.BOOLEAN);
      case TINYINT:
      case SMALLINT:
      case INT:
        return Schema.create(Schema.Type.INT);
      case BIGINT:
        return Schema.create(Schema.Type.LONG);
      case FLOAT:
        return Schema.create(Schema.Type.FLOAT);
      case DOUBLE:
        return Schema.create(Schema.Type.DOUBLE);
      case DECIMAL:
        return with(
            with(Logical.DECIMAL.create(), "precision", type.size()), "scale", type.scale());
      case NUMERIC:
        return type.size() == 0
            ? Schema.create(Schema.Type.STRING)
            : with(with(Logical.DECIMAL.create(), "precision", type.size()), "scale", type.scale());
      case TIME:
        return Logical.TIME_MICROS.create();
      case UUID:
        return Logical.UUID.create();
      case CHAR:
        return with(Logical.CHAR.create(), "maxLength", type.size());
      case VARCHAR:
        return with(Logical.VARCHAR.create(), "maxLength", type.size());
      case BINARY:
        return Schema.create(Schema.Type.BYTES);
      case DATE:
        return Logical.DATE.create();
      case TIMESTAMP:
        return timestamps.create();
      case TIMESTAMPTZ:
        return instants.create();
      case ARRAY:
        return Schema.createArray(optional(column.child(0)));
      case MAP:
        return Schema.createMap(optional(column.child(1)));
      case STRUCT:
        List<Schema.Field> fields =
            fields(column, type.children().stream().map(ColumnType::toString).collect(toList()));
        return Schema.createRecord("record_" + records++, type.toString(), null, false, fields);
      case UNION:
      case VOID:
        return optional(column);
      default:
        return Schema.create(Schema.Type.STRING);
    }
  }

  private static Schema with(Schema schema, String name, int value) {
    schema.addProp(name, value);
    return schema;
  }
}
