package io.propolis.pxf.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.Zone;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import io.propolis.core.value.ValueSink;
import io.propolis.json.JsonInputFormat;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.wire.Cell;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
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
  private static final String DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";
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

  private final Map<String, String> properties;
  private final Map<String, Map.Entry<ColumnType, String>> keys = new HashMap<>();

  /**
   * Takes the table's properties, with its columns and any Avro schema in them. A table without
   * partitions has no {@code partition}.
   */
  HivePartition(
      Properties table,
      ColumnType columns,
      StorageDescriptor storage,
      List<FieldSchema> partitionKeys,
      @Nullable Partition partition) {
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
    // For our SerDes only the table's properties count. Hive's own take the partition's too, and
    // but for ORC its columns.
    if (partition != null && !serDe.startsWith("io.propolis.") && reader != Reader.AVRO) {
      merged.putAll(storage.getSerdeInfo().getParameters());
      if (partition.isSetParameters()) {
        merged.putAll(partition.getParameters());
      }
    }
    if (reader == Reader.HIVES_OWN && !isOrc() && storage.getColsSize() > 0) {
      HiveTable.declareColumns(merged, typeOf(storage.getCols()));
    }
    Map<String, String> copy = new HashMap<>();
    merged.stringPropertyNames().forEach(name -> copy.put(name, merged.getProperty(name)));
    properties = Collections.unmodifiableMap(copy);
    List<String> values = partition == null ? Collections.emptyList() : partition.getValues();
    for (int i = 0; i < values.size(); i++) {
      keys.put(
          partitionKeys.get(i).getName().toLowerCase(Locale.ROOT),
          new AbstractMap.SimpleImmutableEntry<>(
              TypeParser.parse(partitionKeys.get(i).getType()), values.get(i)));
    }
  }

  static ColumnType typeOf(List<FieldSchema> fields) {
    return ColumnType.struct(
        fields.stream().map(FieldSchema::getName).collect(toList()),
        fields.stream().map(field -> TypeParser.parse(field.getType())).collect(toList()));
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

  /** The value of a partition column, or null if there is no such column. */
  @Nullable Cell key(String name) {
    Map.Entry<ColumnType, String> key = keys.get(name.toLowerCase(Locale.ROOT));
    if (key == null) {
      return null;
    }
    Cell cell = Cell.of(key.getKey(), 1);
    if (!key.getValue().equals(DEFAULT_PARTITION)
        && !ValueSink.of(cell.type, Zone.UTC).putText(cell.vector, 0, key.getValue())) {
      throw new DataException(
          "The partition "
              + name
              + "="
              + Excerpt.of(key.getValue())
              + " does not fit "
              + cell.type);
    }
    return cell;
  }
}
