package io.propolis.spark.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.spark.drift.Variants;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Spark's types as ours, and back. Its TIMESTAMP is an instant, and TIMESTAMP_NTZ a wall clock. */
public final class SparkTypes {
  private static final Map<DataType, ColumnType> SCALARS = scalars();

  private SparkTypes() {}

  private static Map<DataType, ColumnType> scalars() {
    Map<DataType, ColumnType> types = new HashMap<>();
    types.put(DataTypes.BooleanType, ColumnType.of(Kind.BOOLEAN));
    types.put(DataTypes.ByteType, ColumnType.of(Kind.TINYINT));
    types.put(DataTypes.ShortType, ColumnType.of(Kind.SMALLINT));
    types.put(DataTypes.IntegerType, ColumnType.of(Kind.INT));
    types.put(DataTypes.LongType, ColumnType.of(Kind.BIGINT));
    types.put(DataTypes.FloatType, ColumnType.of(Kind.FLOAT));
    types.put(DataTypes.DoubleType, ColumnType.of(Kind.DOUBLE));
    types.put(DataTypes.StringType, ColumnType.of(Kind.STRING));
    types.put(DataTypes.BinaryType, ColumnType.of(Kind.BINARY));
    types.put(DataTypes.DateType, ColumnType.of(Kind.DATE));
    types.put(DataTypes.NullType, ColumnType.of(Kind.VOID));
    types.put(DataTypes.TimestampType, ColumnType.time(Kind.TIMESTAMPTZ, ColumnType.MICRO_DIGITS));
    types.put(DataTypes.TimestampNTZType, ColumnType.time(Kind.TIMESTAMP, ColumnType.MICRO_DIGITS));
    return types;
  }

  public static boolean supports(DataType type, Format format) {
    DataType stored = stored(type);
    if (Variants.is(stored)) {
      return format == Format.JSON;
    }
    if (stored instanceof MapType && !children(((MapType) stored).keyType()).isEmpty()) {
      return false;
    }
    return (stored instanceof StructType || !children(stored).isEmpty())
        ? children(stored).stream().allMatch(child -> supports(child, format))
        : scalar(stored) != null;
  }

  /** The type under a user-defined one. */
  public static DataType stored(DataType type) {
    return type instanceof UserDefinedType ? ((UserDefinedType<?>) type).sqlType() : type;
  }

  /** An array's element, a map's key and value, or a struct's fields. */
  public static List<DataType> children(DataType type) {
    if (type instanceof ArrayType) {
      return Collections.singletonList(((ArrayType) type).elementType());
    }
    if (type instanceof MapType) {
      return Arrays.asList(((MapType) type).keyType(), ((MapType) type).valueType());
    }
    return type instanceof StructType
        ? Arrays.stream(((StructType) type).fields()).map(SparkTypes::declared).collect(toList())
        : Collections.emptyList();
  }

  /** Spark reads a char or varchar as a string, and keeps its length on the side. */
  private static DataType declared(StructField field) {
    Option<DataType> raw = CharVarcharUtils.getRawType(field.metadata());
    return raw.isDefined() && field.dataType() instanceof StringType ? raw.get() : field.dataType();
  }

  public static ColumnType of(DataType given) {
    DataType type = stored(given);
    List<ColumnType> children = children(type).stream().map(SparkTypes::of).collect(toList());
    if (type instanceof StructType) {
      return ColumnType.struct(Arrays.asList(((StructType) type).fieldNames()), children);
    }
    if (!children.isEmpty()) {
      return children.size() == 1
          ? ColumnType.array(children.get(0))
          : ColumnType.map(children.get(0), children.get(1));
    }
    return Variants.is(type) ? ColumnType.of(Kind.JSON) : requireNonNull(scalar(type));
  }

  private static @Nullable ColumnType scalar(DataType type) {
    if (type instanceof DecimalType) {
      DecimalType decimal = (DecimalType) type;
      return decimal.scale() < 0 ? null : ColumnType.decimal(decimal.precision(), decimal.scale());
    }
    if (type instanceof VarcharType) {
      return ColumnType.sized(Kind.VARCHAR, ((VarcharType) type).length());
    }
    if (type instanceof CharType) {
      return ColumnType.sized(Kind.CHAR, ((CharType) type).length());
    }
    return SCALARS.get(type instanceof StringType ? DataTypes.StringType : type);
  }

  /** Takes a type whose scalars are {@linkplain ColumnType#nearestInSpark Spark's}. */
  public static DataType toSpark(ColumnType type) {
    List<DataType> children = type.children().stream().map(SparkTypes::toSpark).collect(toList());
    switch (type.kind()) {
      case STRUCT:
        return DataTypes.createStructType(
            IntStream.range(0, children.size())
                .mapToObj(
                    i -> DataTypes.createStructField(type.names().get(i), children.get(i), true))
                .collect(toList()));
      case ARRAY:
        return DataTypes.createArrayType(children.get(0));
      case MAP:
        return DataTypes.createMapType(children.get(0), children.get(1));
      case DECIMAL:
        return DataTypes.createDecimalType(type.size(), type.scale());
      default:
        return SCALARS.entrySet().stream()
            .filter(entry -> entry.getValue().equals(type))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(DataTypes.StringType);
    }
  }

  /** Where Spark is case-sensitive, two fields may differ in case alone. */
  public static @Nullable Column field(Column struct, String name) {
    int exact = struct.type().names().indexOf(name);
    return exact >= 0 ? struct.child(exact) : struct.field(name);
  }
}
