package io.propolis.pxf.hive;

import io.propolis.core.time.Days;
import io.propolis.core.time.Zone;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.pxf.files.Piece;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/**
 * What a Parquet file says of itself that Hive heeds from 3.1 on, and the agent's Hive 2.3 does
 * not.
 */
final class ParquetFooter {
  static final String SKIP_CONVERSION = "hive.parquet.timestamp.skip.conversion";

  private final FileMetaData file;
  private final Configuration conf;

  ParquetFooter(Piece piece, Configuration conf) throws IOException {
    this.conf = conf;
    try (ParquetFileReader reader =
        ParquetFileReader.open(HadoopInputFile.fromPath(piece.path(), conf))) {
      file = reader.getFileMetaData();
    }
  }

  /**
   * The table's columns, but with the file's own type where one has since become text or a decimal.
   */
  ColumnType stored(ColumnType table, boolean byPosition) {
    List<Type> fields = file.getSchema().getFields();
    List<ColumnType> types = new ArrayList<>(table.children());
    for (int field = 0; field < fields.size(); field++) {
      int column =
          byPosition
              ? field
              : table.names().indexOf(fields.get(field).getName().toLowerCase(Locale.ROOT));
      if (column >= 0 && column < types.size() && fields.get(field).isPrimitive()) {
        Kind kind = types.get(column).kind();
        types.set(
            column,
            kind.isText() || kind == Kind.DECIMAL
                ? ownType(fields.get(field), types.get(column))
                : types.get(column));
      }
    }
    return table.withChildren(types);
  }

  private static ColumnType ownType(Type field, ColumnType otherwise) {
    LogicalTypeAnnotation logical = field.getLogicalTypeAnnotation();
    if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) {
      LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal =
          (LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) logical;
      return ColumnType.decimal(decimal.getPrecision(), decimal.getScale());
    }
    switch (field.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN:
        return ColumnType.of(Kind.BOOLEAN);
      case INT32:
        return ColumnType.of(
            LogicalTypeAnnotation.dateType().equals(logical) ? Kind.DATE : Kind.INT);
      case INT64:
        return ColumnType.of(Kind.BIGINT);
      case INT96:
        return ColumnType.of(Kind.TIMESTAMP);
      case FLOAT:
        return ColumnType.of(Kind.FLOAT);
      case DOUBLE:
        return ColumnType.of(Kind.DOUBLE);
      default:
        return otherwise;
    }
  }

  /** For a reader that has converted no timestamp to a zone. */
  StoredTimes times() {
    Map<String, String> notes = file.getKeyValueMetaData();
    String named = notes.get("writer.time.zone");
    // Impala stores wall clocks as they are.
    boolean unconverted =
        conf.getBoolean(SKIP_CONVERSION, true)
            && !String.valueOf(file.getCreatedBy()).startsWith("parquet-mr");
    Zone zone =
        unconverted
            ? Zone.UTC
            : named == null ? Zone.ofJvm() : new Zone(ZoneId.of(named, ZoneId.SHORT_IDS));
    boolean legacyRules =
        Boolean.parseBoolean(
            notes.getOrDefault("writer.zone.conversion.legacy", String.valueOf(named == null)));
    boolean iso =
        Boolean.parseBoolean(
            notes.getOrDefault(
                "writer.date.proleptic",
                conf.get("hive.parquet.date.proleptic.gregorian.default")));
    return new StoredTimes(
        day -> iso ? day : Days.fromHybrid(day),
        second ->
            legacyRules
                ? Days.secondFromHybrid(zone.legacyWallClock(second))
                : zone.wallClock(Days.secondFromHybrid(second)));
  }
}
