package io.propolis.core.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/** Translates between Hive's types and ours. */
public final class HiveTypes {
  private HiveTypes() {}

  /** What dates and timestamps mean on this host. */
  public static HostClock clock() {
    return TimeWritables.HOST.clock();
  }

  /** Parses one type in Hive's notation. */
  public static ColumnType parse(String type) {
    List<ColumnType> types = parseList(type);
    if (types.size() != 1) {
      throw new TableException("Not one type: " + Excerpt.of(type));
    }
    return types.get(0);
  }

  /** Parses a type as people write it in DDL: in any letter case, with spaces and backquotes. */
  public static ColumnType parseWritten(String type) {
    return parse(
        type.trim()
            .toLowerCase(Locale.ROOT)
            .replace("`", "")
            .replaceAll("\\s*([<>(),:])\\s*", "$1")
            .replaceAll("(^|[<,:])integer(?=$|[>,])", "$1int"));
  }

  static List<ColumnType> parseList(String types) {
    try {
      return TypeInfoUtils.getTypeInfosFromTypeString(types).stream()
          .map(HiveTypes::of)
          .collect(toList());
    } catch (IllegalArgumentException e) {
      throw new TableException(
          "Not a Hive type: " + Excerpt.printable(String.valueOf(e.getMessage())));
    }
  }

  public static ColumnType of(TypeInfo type) {
    switch (type.getCategory()) {
      case LIST:
        return ColumnType.array(of(((ListTypeInfo) type).getListElementTypeInfo()));
      case MAP:
        MapTypeInfo map = (MapTypeInfo) type;
        return ColumnType.map(of(map.getMapKeyTypeInfo()), of(map.getMapValueTypeInfo()));
      case STRUCT:
        return struct((StructTypeInfo) type);
      case UNION:
        return ColumnType.union(
            ((UnionTypeInfo) type)
                .getAllUnionObjectTypeInfos().stream().map(HiveTypes::of).collect(toList()));
      default:
        return primitive((PrimitiveTypeInfo) type);
    }
  }

  private static ColumnType primitive(PrimitiveTypeInfo type) {
    String category = type.getPrimitiveCategory().name();
    switch (category) {
      case "BYTE":
        return ColumnType.of(Kind.TINYINT);
      case "SHORT":
        return ColumnType.of(Kind.SMALLINT);
      case "LONG":
        return ColumnType.of(Kind.BIGINT);
      case "TIMESTAMPLOCALTZ":
        return ColumnType.of(Kind.TIMESTAMPTZ);
      case "DECIMAL":
        return ColumnType.decimal(
            ((DecimalTypeInfo) type).getPrecision(), ((DecimalTypeInfo) type).getScale());
      case "CHAR":
      case "VARCHAR":
        return ColumnType.sized(Kind.valueOf(category), ((BaseCharTypeInfo) type).getLength());
      case "BOOLEAN":
      case "INT":
      case "FLOAT":
      case "DOUBLE":
      case "STRING":
      case "BINARY":
      case "DATE":
      case "TIMESTAMP":
      case "VOID":
        return ColumnType.of(Kind.valueOf(category));
      default:
        throw new TableException(
            "A column cannot have the type " + type.getTypeName() + ". Cast it to string");
    }
  }

  /** Hive's standard inspector of writables. Hive caches these, so equal types get the same one. */
  public static ObjectInspector inspector(ColumnType type) {
    List<ObjectInspector> children = childInspectors(type);
    switch (type.kind()) {
      case ARRAY:
        return ObjectInspectorFactory.getStandardListObjectInspector(children.get(0));
      case MAP:
        return ObjectInspectorFactory.getStandardMapObjectInspector(
            children.get(0), children.get(1));
      case STRUCT:
        return ObjectInspectorFactory.getStandardStructObjectInspector(
            new ArrayList<>(type.names()), children);
      case UNION:
        return ObjectInspectorFactory.getStandardUnionObjectInspector(children);
      default:
        return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
            TypeInfoUtils.getTypeInfoFromTypeString(type.toString()));
    }
  }

  /** DESCRIBE takes the columns' comments from the row's inspector. */
  static ObjectInspector rowInspector(ColumnType row, List<String> comments) {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        new ArrayList<>(row.names()), childInspectors(row), comments);
  }

  private static List<ObjectInspector> childInspectors(ColumnType type) {
    return type.children().stream().map(HiveTypes::inspector).collect(toList());
  }

  private static ColumnType struct(StructTypeInfo type) {
    List<String> names = new ArrayList<>();
    List<ColumnType> fields = new ArrayList<>();

    for (Object name : Drift.list(type, "getAllStructFieldNames")) {
      names.add((String) name);
    }
    for (Object field : Drift.list(type, "getAllStructFieldTypeInfos")) {
      fields.add(of((TypeInfo) field));
    }
    return ColumnType.struct(names, fields);
  }
}
