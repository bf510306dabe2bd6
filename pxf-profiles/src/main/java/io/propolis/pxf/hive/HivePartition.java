package io.propolis.pxf.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import io.propolis.json.JsonInputFormat;
import io.propolis.pxf.files.Piece;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * A partition of a Hive table, or all of an unpartitioned one, as the metastore described it.
 * Immutable.
 */
public final class HivePartition implements Piece.Partition {

  private static final List<String> JSON_SERDES =
      Arrays.asList(
          "io.propolis.json.JsonSerDe",
          "org.apache.hadoop.hive.serde2.JsonSerDe",
          "org.apache.hive.hcatalog.data.JsonSerDe",
          "org.openx.data.jsonserde.JsonSerDe");
  private static final List<String> AVRO_SERDES =
      Arrays.asList("io.propolis.avro.AvroSerDe", "org.apache.hadoop.hive.serde2.avro.AvroSerDe");
  private static final Pattern HIVE_FORMATS =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.(mapred\\.(Text|SequenceFile)|hive\\.ql\\.io\\.(RCFile|orc\\.Orc|parquet\\.MapredParquet))InputFormat");

  enum Reader {
    JSON,
    AVRO,
    HIVES_OWN
  }

  final Reader reader;
  final String inputFormat;
  final String serDe;

  /** The table's columns, by which the external table's are found. */
  final ColumnType columns;

  /** What Hive gives this partition's SerDe, and then matches with the table's by position. */
  final ColumnType ownColumns;

  final PartitionKeys keys;

  /**
   * Hive's major version, for a format whose reading {@linkplain #dependsOnVersion depends on it}.
   */
  final int hive;

  private final Map<String, String> properties;

  /**
   * Takes the table's properties, with its columns and any Avro schema in them. A table without
   * partitions has no {@code partition}.
   */
  HivePartition(
      Properties table,
      ColumnType columns,
      StorageDescriptor storage,
      @Nullable Partition partition,
      PartitionKeys keys,
      int hive) {
    this.keys = keys;
    this.hive = hive;
    this.columns = columns;
    inputFormat = storage.getInputFormat();
    serDe = storage.getSerdeInfo().getSerializationLib();
    boolean text =
        inputFormat.equals("org.apache.hadoop.mapred.TextInputFormat")
            || inputFormat.equals(JsonInputFormat.class.getName());
    reader =
        AVRO_SERDES.contains(serDe)
            ? Reader.AVRO
            : JSON_SERDES.contains(serDe) && text ? Reader.JSON : Reader.HIVES_OWN;
    if (reader == Reader.HIVES_OWN && !HIVE_FORMATS.matcher(inputFormat).matches()) {
      throw new TableException(
          "Hive tables with the input format " + inputFormat + " cannot be read");
    }
    Properties merged = (Properties) table.clone();
    // For our SerDes and Hive's AvroSerDe, only the table's properties and columns count.
    if (partition != null && !serDe.startsWith("io.propolis.") && reader != Reader.AVRO) {
      merged.putAll(storage.getSerdeInfo().getParameters());
      if (partition.isSetParameters()) {
        merged.putAll(partition.getParameters());
      }
    }

    ownColumns =
        serDe.startsWith("io.propolis.")
                || reader == Reader.AVRO
                || isOrc()
                || isParquet()
                || storage.getColsSize() == 0
            ? columns
            : typeOf(storage.getCols());
    Map<String, String> copy = new HashMap<>();
    merged.stringPropertyNames().forEach(name -> copy.put(name, merged.getProperty(name)));
    properties = Collections.unmodifiableMap(copy);
  }

  static ColumnType typeOf(List<FieldSchema> fields) {
    return ColumnType.struct(
        fields.stream().map(FieldSchema::getName).collect(toList()),
        fields.stream().map(field -> TypeParser.parse(field.getType())).collect(toList()));
  }

  static boolean dependsOnVersion(StorageDescriptor storage) {
    return String.valueOf(storage.getInputFormat()).matches(".*\\.(Orc|RCFile)InputFormat");
  }

  boolean isParquet() {
    return inputFormat.endsWith(".MapredParquetInputFormat");
  }

  /** Whether the files hold values as text. */
  boolean isDelimited() {
    return serDe.endsWith(".LazySimpleSerDe") || serDe.endsWith(".ColumnarSerDe");
  }

  boolean isOrc() {
    return inputFormat.endsWith(".OrcInputFormat");
  }

  public Map<String, String> properties() {
    return properties;
  }

  Properties toProperties() {
    Properties copy = new Properties();
    copy.putAll(properties);
    return copy;
  }
}
