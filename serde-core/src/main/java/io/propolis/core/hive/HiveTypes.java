package io.propolis.core.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.core.hive.drift.TimeWritables;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Translates between Hive's types and ours. */
public final class HiveTypes {
  private HiveTypes() {}

  /** What dates and timestamps mean on this host. */
  public static HostClock clock() {
    return TimeWritables.HOST.clock();
  }

  /** Not by the name of the whole, in which Hive does not quote the names of fields. */
  public static ColumnType of(ObjectInspector inspector) {
    switch (inspector.getCategory()) {
      case LIST:
        return ColumnType.array(
            of(((ListObjectInspector) inspector).getListElementObjectInspector()));
      case MAP:
        MapObjectInspector map = (MapObjectInspector) inspector;
        return ColumnType.map(
            of(map.getMapKeyObjectInspector()), of(map.getMapValueObjectInspector()));
      case STRUCT:
        List<? extends StructField> fields =
            ((StructObjectInspector) inspector).getAllStructFieldRefs();
        return ColumnType.struct(
            fields.stream().map(StructField::getFieldName).collect(toList()),
            fields.stream().map(field -> of(field.getFieldObjectInspector())).collect(toList()));
      case UNION:
        return ColumnType.union(
            ((UnionObjectInspector) inspector)
                .getObjectInspectors().stream().map(HiveTypes::of).collect(toList()));
      default:
        return TypeParser.parse(inspector.getTypeName());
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
}
