package io.propolis.pxf;

import io.propolis.core.scan.FaultListener;
import io.propolis.core.table.Audit;
import io.propolis.pxf.files.Listing;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.hive.HiveLister;
import io.propolis.pxf.hive.HiveRows;
import io.propolis.pxf.read.AvroRows;
import io.propolis.pxf.read.FragmentRows;
import io.propolis.pxf.read.JsonRows;
import io.propolis.pxf.read.Reading;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.read.Stock;
import io.propolis.pxf.table.ExternalTable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Lists and reads the source of one request. */
public final class TableReader {
  private final Profile profile;
  private final ExternalTable table;
  private final Reading reading;
  private @Nullable Schema declared;

  /** Takes the database's encoding. */
  public TableReader(Profile profile, ExternalTable table, Charset charset) {
    this(profile, new Reading(table, charset, Stock.Reader.valueOf(profile.name())));
  }

  private TableReader(Profile profile, Reading reading) {
    this.profile = profile;
    this.table = reading.table;
    this.reading = reading;
  }

  /** For a check of the files, which hears of every fault and sends no row. */
  public TableReader audited(Audit audit, FaultListener faults) {
    return new TableReader(
        profile, reading.audited(Stock.Reader.valueOf(profile.name()), audit, faults));
  }

  /** The pieces of each segment. */
  public List<List<Piece>> dealTo(int segments) throws IOException {
    return (profile == Profile.HIVE
            ? HiveLister.list(reading)
            : Listing.of(table, folder -> reading.mayMatch(reading.keysOf(folder))))
        .dealTo(segments);
  }

  public FragmentRows read(Piece piece) throws IOException {
    return new FragmentRows(() -> open(piece));
  }

  private @Nullable Rows open(Piece piece) throws IOException {
    if (profile != Profile.AVRO) {
      return profile == Profile.JSON
          ? JsonRows.open(reading, piece)
          : HiveRows.open(reading, piece);
    }
    declared = declared != null ? declared : AvroRows.declaredSchema(table);
    return AvroRows.open(reading, declared, piece);
  }
}
