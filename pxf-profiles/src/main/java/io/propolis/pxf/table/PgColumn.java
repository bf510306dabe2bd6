package io.propolis.pxf.table;

import static java.util.stream.Collectors.toList;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A column of an external table. A type that is not known here travels as text, for the database to
 * parse.
 */
public final class PgColumn {
  public static final int TEXT_OID = 25;
  public static final int BYTEA_OID = 17;

  private static final int MICRO_DIGITS = 6;

  private final String name;
  private final ColumnType type;
  private final int oid;
  private final boolean projected;
  private final char elementDelimiter;

  /**
   * Takes the catalog's name of the type, such as {@code int4} or {@code _numeric}, and its
   * modifiers.
   */
  public PgColumn(
      String name, int oid, String typeName, List<Integer> modifiers, boolean projected) {
    boolean array = typeName.startsWith("_");
    ColumnType known = scalar(array ? typeName.substring(1) : typeName, modifiers);
    ColumnType element = known == null ? ColumnType.of(Kind.STRING) : known;
    this.name = name;
    this.type = array ? ColumnType.array(element) : element;
    // The agent fails on the OID of a type that it does not know.
    this.oid = known == null || known.kind() == Kind.JSON ? TEXT_OID : oid;
    this.projected = projected;
    this.elementDelimiter =
        typeName.equals("_box") ? ';' : typeName.matches("_geometry|_geography") ? ':' : ',';
  }

  private static @Nullable ColumnType scalar(String typeName, List<Integer> modifiers) {
    int first = modifiers.isEmpty() ? -1 : modifiers.get(0);
    switch (typeName) {
      case "bool":
        return ColumnType.of(Kind.BOOLEAN);
      case "int2":
        return ColumnType.of(Kind.SMALLINT);
      case "int4":
        return ColumnType.of(Kind.INT);
      case "int8":
        return ColumnType.of(Kind.BIGINT);
      case "float4":
        return ColumnType.of(Kind.FLOAT);
      case "float8":
        return ColumnType.of(Kind.DOUBLE);
      case "numeric":
        int scale = modifiers.size() > 1 && first > 0 ? modifiers.get(1) : 0;
        return first > 0 && first <= ColumnType.MAX_COMPACT_PRECISION
            ? ColumnType.decimal(first, scale)
            : ColumnType.numeric(Math.max(first, 0), scale);
      case "text":
        return ColumnType.of(Kind.STRING);
      case "varchar":
        return first > 0 ? ColumnType.sized(Kind.VARCHAR, first) : ColumnType.of(Kind.STRING);
      case "bpchar":
        return first > 0 ? ColumnType.sized(Kind.CHAR, first) : ColumnType.of(Kind.STRING);
      case "bytea":
        return ColumnType.of(Kind.BINARY);
      case "date":
        return ColumnType.of(Kind.DATE);
      case "time":
      case "timestamp":
      case "timestamptz":
        return ColumnType.time(
            Kind.valueOf(typeName.toUpperCase(Locale.ROOT)),
            first < 0 || first > MICRO_DIGITS ? MICRO_DIGITS : first);
      case "uuid":
        return ColumnType.of(Kind.UUID);
      case "json":
      case "jsonb":
        return ColumnType.of(Kind.JSON);
      default:
        return null;
    }
  }

  public String name() {
    return name;
  }

  public ColumnType type() {
    return type;
  }

  /** The OID to give the agent with a value of this column. */
  public int oid() {
    return oid;
  }

  /** Whether the database says that the query needs it, which may be wrong. */
  public boolean isProjected() {
    return projected;
  }

  /**
   * The type to read values with that many dimensions as. A PostgreSQL array holds any number of
   * them.
   */
  public ColumnType readType(int dimensions) {
    ColumnType nested =
        type.withScalars(
            scalar ->
                scalar.kind() == Kind.TIMESTAMPTZ ? scalar.withKind(Kind.SESSION_TIME) : scalar);
    for (int i = 1; type.kind() == Kind.ARRAY && i < dimensions; i++) {
      nested = ColumnType.array(nested);
    }
    return nested;
  }

  /** Whether the database takes and gives its values as text, and not in binary. */
  public boolean travelsAsText() {
    Kind kind = type.kind();
    return !kind.isInteger()
        && !EnumSet.of(Kind.BOOLEAN, Kind.FLOAT, Kind.DOUBLE, Kind.BINARY).contains(kind);
  }

  /** What stands between the elements of its arrays. */
  public char elementDelimiter() {
    return elementDelimiter;
  }

  public static ColumnType rowType(List<PgColumn> columns) {
    return ColumnType.struct(
        columns.stream().map(PgColumn::name).collect(toList()),
        columns.stream().map(PgColumn::type).collect(toList()));
  }
}
