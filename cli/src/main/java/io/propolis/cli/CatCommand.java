package io.propolis.cli;

import io.propolis.avro.schema.WriterClock;
import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.ddl.HiveColumns;
import io.propolis.cli.files.Progress;
import io.propolis.cli.files.Source;
import io.propolis.cli.print.AvroOutput;
import io.propolis.cli.print.CsvPrinter;
import io.propolis.cli.print.TablePrinter;
import io.propolis.cli.print.VectorOutput;
import io.propolis.cli.print.VectorPrinter;
import io.propolis.cli.table.ColumnList;
import io.propolis.cli.table.FileScans;
import io.propolis.cli.table.FileTable;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Engine;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints rows as a table over the files would have them. */
@Command(
    name = "cat",
    description = "Print the rows as JSON lines, a table, CSV or Avro.",
    footer = {
      "",
      "Examples:",
      "  propolis cat doctors.avro --format table",
      "  propolis cat events.json.gz --format avro > events.avro",
      "  propolis cat events/ --columns 'id, seen timestamp' --limit 10"
    })
final class CatCommand implements Callable<Integer> {
  enum Format {
    JSON,
    TABLE,
    CSV,
    AVRO
  }

  @Mixin private PathArguments paths = new PathArguments();

  @Mixin private ColumnsOption columns = new ColumnsOption();

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "Stop after N rows.")
  private long limit = Long.MAX_VALUE;

  @Option(
      names = {"-f", "--format"},
      paramLabel = "FORMAT",
      description = "json (the default), table, csv or avro.")
  private Format format = Format.JSON;

  @Option(
      names = "--keep-formulas",
      description = "In CSV, put no ' before text that a spreadsheet would run.")
  private boolean keepFormulas;

  @Mixin private PropertyOptions properties = new PropertyOptions();

  private long printed;
  private final Map<FaultListener.Outcome, Long> passedOver =
      new EnumMap<>(FaultListener.Outcome.class);

  @Override
  public Integer call() throws IOException {
    if (limit < 0) {
      throw new Failure("--limit cannot be negative");
    }
    if (format == Format.AVRO && Terminal.isStandardOutput()) {
      throw new Failure("Avro is binary: send it to a file or a pipe");
    }
    ColumnList listed = columns.given();
    Source source = paths.source();
    // Names with no type may be of columns that only later records have.
    long sample = !listed.isEmpty() && listed.infersAny() ? Long.MAX_VALUE : Math.max(limit, 1);
    FileTable table =
        new FileTable(
            source,
            listed,
            properties.given(),
            sample,
            format == Format.AVRO ? HiveColumns.Use.AVRO_FILE : HiveColumns.Use.PRINTING);
    table.notes().forEach(Terminal::note);
    FileScans scans = table.scans(Engine.PLAIN, WriterClock.ISO);
    VectorOutput output = outputFor(table, source);
    try {
      print(source, scans, table.row().names(), output);
    } finally {
      output.finish();
      passedOver.forEach((outcome, count) -> Terminal.note(describe(outcome, count)));
    }
    return 0;
  }

  private VectorOutput outputFor(FileTable table, Source source) throws IOException {
    Output out = Output.standard();
    if (format == Format.AVRO) {
      return new AvroOutput(
          table.row(), table.properties(), table.hasNanos(), source.suggestName(), out);
    }
    return new VectorPrinter(
        Column.root(table.row()),
        table.style(),
        out,
        names ->
            switch (format) {
              case TABLE -> new TablePrinter(out, names, Terminal.columns());
              case CSV -> new CsvPrinter(out, names, !keepFormulas);
              default -> null;
            });
  }

  private void print(Source source, FileScans scans, List<String> shown, VectorOutput output)
      throws IOException {
    Projection all = Projection.all(scans.row());
    ScanRequest request =
        ScanRequest.of(all)
            .heardBy(
                (outcome, fault, cursor) -> passedOver.merge(outcome, fault.count(), Long::sum));
    Batch batch = Batch.of(scans.row(), all);
    ColumnVector[] vectors =
        shown.stream()
            .map(name -> batch.columns()[scans.row().type().names().indexOf(name)])
            .toArray(ColumnVector[]::new);
    try (Progress progress =
        new Progress("reading", Terminal.isStandardOutput() ? 0 : source.bytes())) {
      for (Source.DataFile file : source.files()) {
        if (printed < limit) {
          try (Scan scan = scans.open(request, file, progress.watch(file))) {
            while (printed < limit) {
              // One that ends at the limit counts no fault beyond it.
              Batch part =
                  limit - printed < batch.capacity()
                      ? new Batch(batch.columns(), (int) (limit - printed))
                      : batch;
              if (!scan.next(part)) {
                break;
              }
              for (int row = 0; row < part.size(); row++, printed++) {
                output.print(vectors, row);
              }
            }
          }
        }
      }
    }
  }

  private static String describe(FaultListener.Outcome outcome, long count) {
    return Terminal.count(
            count,
            outcome == FaultListener.Outcome.INVALID_VALUES_NULLED
                ? "invalid value"
                : "malformed record")
        + (outcome == FaultListener.Outcome.MALFORMED_ROWS_SKIPPED ? " skipped" : " read as NULL")
        + ". propolis check shows where";
  }
}
