package io.propolis.pxf;

import io.propolis.core.TableException;
import io.propolis.core.io.Closing;
import io.propolis.core.table.Table;
import io.propolis.pxf.files.FileLister;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.hive.HiveLister;
import io.propolis.pxf.hive.HiveRows;
import io.propolis.pxf.read.AvroRows;
import io.propolis.pxf.read.ConvertedRows;
import io.propolis.pxf.read.FragmentRows;
import io.propolis.pxf.read.JsonRows;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.read.StockText;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.write.AvroFileFormat;
import io.propolis.pxf.write.FileFormat;
import io.propolis.pxf.write.JsonFileFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The three kinds of source, free of either PXF's classes. */
public enum Profile {
  AVRO,
  JSON,
  HIVE;

  /** The filter is the database's, which counts only with PUSHDOWN. */
  public List<List<Piece>> fragments(ExternalTable table, @Nullable String filter, int segments)
      throws IOException {
    return (this == HIVE ? HiveLister.list(table, filter) : FileLister.list(table))
        .fragments(segments);
  }

  /** The rows of a fragment, ready for a database with the given encoding. */
  public FragmentRows read(ExternalTable table, List<Piece> fragment, Charset charset)
      throws IOException {
    table.checkColumnFormats();
    Schema declared = this == AVRO ? AvroRows.declaredSchema(table) : null;
    StockText stockText =
        table.isStock() && this != JSON ? new StockText(table.options(), this == HIVE) : null;
    return new FragmentRows(
        fragment,
        piece -> {
          Rows rows =
              this == AVRO
                  ? AvroRows.open(table, declared, piece)
                  : this == JSON ? JsonRows.open(table, piece) : HiveRows.open(table, piece);
          return Closing.onFailure(
              rows,
              () -> {
                Table policies =
                    table.forConversion(
                        this == HIVE ? piece.partition().properties() : Collections.emptyMap());
                return new ConvertedRows(rows, table, policies, stockText, charset);
              });
        });
  }

  public FileFormat fileFormat(ExternalTable table) throws IOException {
    if (this == HIVE) {
      throw new TableException(
          "Hive tables cannot be written. Write files with propolis:avro or propolis:json");
    }
    return this == AVRO ? new AvroFileFormat(table) : new JsonFileFormat(table);
  }
}
