package io.propolis.cli.check;

import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.WriterClock;
import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.ddl.Dialect;
import io.propolis.cli.ddl.HiveColumns;
import io.propolis.cli.files.Progress;
import io.propolis.cli.files.Source;
import io.propolis.cli.table.ColumnList;
import io.propolis.cli.table.FileScans;
import io.propolis.cli.table.FileTable;
import io.propolis.core.DataException;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Engine;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Projection;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks files as Hive or Spark would read them, or as bare files. */
public final class ScanCheck {

  private ScanCheck() {}

  /** Only Hive doubts old dates in Avro files. */
  public static Report of(
      Source source, ColumnList listed, Map<String, String> given, @Nullable Dialect host)
      throws IOException {
    boolean spark = host == Dialect.SPARK;
    FileTable table =
        new FileTable(
            source,
            listed,
            given,
            Long.MAX_VALUE,
            spark ? HiveColumns.Use.SPARK : HiveColumns.Use.HIVE);
    table.notes().forEach(Terminal::note);
    if (spark && table.row().toString().contains("uniontype<")) {
      throw new Failure("Spark has no uniontype. Declare a string, or a struct as ddl does");
    }
    Report report = new Report();
    Engine engine = spark ? Engine.PLAIN.inSession(Zone.ofJvm()) : Engine.PLAIN;
    FileScans scans =
        table.scans(
            engine.audited(report.coverage),
            host != Dialect.HIVE
                ? WriterClock.ISO
                : WriterClock.of(Zone.ofJvm(), Calendar.UNKNOWN, false));
    Projection all = Projection.all(scans.row());
    ScanRequest request =
        ScanRequest.of(all).onFailure(ScanRequest.OnFailure.REPORT).heardBy(report.groups);
    Batch batch = Batch.of(scans.row(), all);
    try (Progress progress = new Progress("checking", source.bytes())) {
      for (Source.DataFile file : source.files()) {
        report.files++;
        try (Scan scan = scans.open(request, file, progress.watch(file))) {
          while (scan.next(batch)) {
            report.rows += batch.size();
          }
        } catch (DataException e) {
          report.groups.addFailure(String.valueOf(e.getMessage()));
        }
      }
    }
    report.findUnfilled(table.row(), table.properties(), Set.of());
    return report;
  }
}
