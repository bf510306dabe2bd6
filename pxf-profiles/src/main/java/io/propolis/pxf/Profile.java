package io.propolis.pxf;

import io.propolis.core.TableException;
import io.propolis.pxf.files.Listing;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.hive.HiveLister;
import io.propolis.pxf.hive.HiveRows;
import io.propolis.pxf.read.AvroRows;
import io.propolis.pxf.read.FragmentRows;
import io.propolis.pxf.read.JsonRows;
import io.propolis.pxf.read.Reading;
import io.propolis.pxf.read.StockText;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.write.AvroFileFormat;
import io.propolis.pxf.write.FileFormat;
import io.propolis.pxf.write.JsonFileFormat;
import java.io.IOException;
import java.nio.charset.Charset;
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
    return (this == HIVE ? HiveLister.list(table, filter) : Listing.of(table)).fragments(segments);
  }

  /** The rows of a fragment, ready for a database with the given encoding. */
  public FragmentRows read(ExternalTable table, List<Piece> fragment, Charset charset)
      throws IOException {
    Reading reading =
        new Reading(
            table,
            charset,
            table.isStock() && this != JSON ? new StockText(table.options(), this == HIVE) : null);
    Schema declared = this == AVRO ? AvroRows.declaredSchema(table) : null;
    return new FragmentRows(
        fragment,
        piece ->
            this == AVRO
                ? AvroRows.open(reading, declared, piece)
                : this == JSON ? JsonRows.open(reading, piece) : HiveRows.open(reading, piece));
  }

  public FileFormat fileFormat(ExternalTable table) throws IOException {
    if (this == HIVE) {
      throw new TableException(
          "Hive tables cannot be written. Write files with propolis:avro or propolis:json");
    }
    return this == AVRO ? new AvroFileFormat(table) : new JsonFileFormat(table);
  }
}
