package io.propolis.avro.schema;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.apache.avro.Schema;

/**
 * The column types that hold an Avro schema's values. They are Hive's, but for what Hive ignores or
 * refuses: every decimal and timestamp is one, and times, UUIDs, decimals wider than 38 digits and
 * a record inside itself are strings.
 */
public final class SchemaTypes {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);

  /** A short schema can name one record so often that its type would not fit in memory. */
  private static final int MAX_TYPES = 100_000;

  private final Set<String> enclosingRecords = new HashSet<>();
  private final boolean detailed;
  private int types;

  private SchemaTypes(boolean detailed) {
    this.detailed = detailed;
  }

  public static ColumnType of(Schema schema) {
    return new SchemaTypes(false).convert(schema);
  }

  /**
   * Also tells apart what Hive does not: instants, the digits of a time, UUIDs and wide decimals.
   */
  public static ColumnType inDetail(Schema schema) {
    return new SchemaTypes(true).convert(schema);
  }

  /** The columns of a table, whose names are lower case. */
  public static ColumnType ofRow(Schema schema) {
    ColumnType row = of(schema);
    if (row.kind() != Kind.STRUCT) {
      throw new TableException("A table's Avro schema must be a record");
    }
    return ColumnType.struct(
        row.names().stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(toList()),
        row.children());
  }

  private ColumnType convert(Schema schema) {
    checkCount(++types);
    switch (schema.getType()) {
      case RECORD:
        return record(schema);
      case ARRAY:
        return ColumnType.array(convert(schema.getElementType()));
      case MAP:
        return ColumnType.map(STRING, convert(schema.getValueType()));
      case UNION:
        List<ColumnType> branches = convertAll(Schemas.valueBranches(schema));
        return branches.isEmpty()
            ? ColumnType.of(Kind.VOID)
            : branches.size() == 1 ? branches.get(0) : ColumnType.union(branches);
      default:
        return detailed ? detailedScalar(schema) : scalar(schema);
    }
  }

  /** Takes the number of types that a schema has given so far. */
  public static void checkCount(int types) {
    if (types > MAX_TYPES) {
      throw new TableException(
          "The Avro schema expands to more than " + MAX_TYPES + " columns and fields");
    }
  }

  private List<ColumnType> convertAll(List<Schema> schemas) {
    List<ColumnType> converted = new ArrayList<>();
    for (Schema schema : schemas) {
      converted.add(convert(schema));
    }
    return converted;
  }

  private ColumnType record(Schema schema) {
    // Hive has no way to write a struct with no fields.
    if (schema.getFields().isEmpty() || !enclosingRecords.add(schema.getFullName())) {
      return STRING;
    }
    List<String> names = schema.getFields().stream().map(Schema.Field::name).collect(toList());
    Set<String> distinct = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names) {
      if (!distinct.add(name)) {
        throw new TableException(
            "The Avro schema has two fields named "
                + Excerpt.of(name)
                + " in different letter cases, which SQL cannot tell apart");
      }
    }
    ColumnType struct = ColumnType.struct(names, convertAll(Schemas.children(schema)));
    enclosingRecords.remove(schema.getFullName());
    return struct;
  }

  private static ColumnType detailedScalar(Schema schema) {
    Logical logical = Logical.of(schema);
    if (logical.isInstant() || logical.isWallClock() || logical.isTimeOfDay()) {
      return ColumnType.time(
          logical.isInstant()
              ? Kind.TIMESTAMPTZ
              : logical.isWallClock() ? Kind.TIMESTAMP : Kind.TIME,
          logical.unit().digits());
    }
    ColumnType type = scalar(schema);
    return logical == Logical.UUID
        ? ColumnType.of(Kind.UUID)
        : logical.isDecimal() && type.kind() != Kind.DECIMAL ? ColumnType.numeric(0, 0) : type;
  }

  private static ColumnType scalar(Schema schema) {
    Logical logical = Logical.of(schema);
    if (logical.isInstant() || logical.isWallClock()) {
      return ColumnType.of(Kind.TIMESTAMP);
    }
    switch (logical) {
      case NONE:
        return ColumnType.of(plain(schema.getType()));
      case DATE:
        return ColumnType.of(Kind.DATE);
      case DECIMAL:
        return Logical.precision(schema) > ColumnType.MAX_DECIMAL_PRECISION
            ? STRING
            : ColumnType.decimal(Logical.precision(schema), Logical.scale(schema));
      case CHAR:
        return Logical.maxLength(schema) > ColumnType.MAX_CHAR
            ? STRING
            : ColumnType.sized(Kind.CHAR, Logical.maxLength(schema));
      case VARCHAR:
        return Logical.maxLength(schema) > ColumnType.MAX_VARCHAR
            ? STRING
            : ColumnType.sized(Kind.VARCHAR, Logical.maxLength(schema));
      default:
        return STRING;
    }
  }

  /** The kind of a scalar that has no logical type. */
  public static Kind plain(Schema.Type type) {
    switch (type) {
      case BOOLEAN:
        return Kind.BOOLEAN;
      case INT:
        return Kind.INT;
      case LONG:
        return Kind.BIGINT;
      case FLOAT:
        return Kind.FLOAT;
      case DOUBLE:
        return Kind.DOUBLE;
      case BYTES:
      case FIXED:
        return Kind.BINARY;
      case NULL:
        return Kind.VOID;
      default:
        return Kind.STRING;
    }
  }
}
