package io.propolis.cli;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.files.Progress;
import io.propolis.cli.files.Source;
import io.propolis.cli.print.CsvPrinter;
import io.propolis.cli.print.TablePrinter;
import io.propolis.cli.print.VectorPrinter;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.type.Projection;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints rows as a table over the files would have them. */
@Command(
    name = "cat",
    description = "Print the rows as JSON lines, a table or CSV.",
    footer = {
      "",
      "Examples:",
      "  propolis cat doctors.avro --format table",
      "  propolis cat events/ --columns 'id, seen timestamp' --limit 10"
    })
final class CatCommand implements Callable<Integer> {
  enum Format {
    JSON,
    TABLE,
    CSV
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
      description = "json (the default), table or csv.")
  private Format format = Format.JSON;

  @Option(
      names = "--keep-formulas",
      description = "In CSV, put no ' before text that a spreadsheet would run.")
  private boolean keepFormulas;

  @Mixin private PropertyOptions properties = new PropertyOptions();

  private long printed;

  @Override
  public Integer call() throws IOException {
    if (limit < 0) {
      throw new Failure("--limit cannot be negative");
    }
    Source source = paths.source();
    // Names with no type may be of columns that only later records have.
    FileTable table =
        FileTable.of(
            source,
            columns.given(),
            properties.given(),
            columns.given() == null ? Math.max(limit, 1) : Long.MAX_VALUE);
    TableFormat reader = table.format();
    Output out = Output.standard();
    VectorPrinter printer =
        new VectorPrinter(
            reader.table().row(),
            table.style(),
            out,
            names ->
                switch (format) {
                  case JSON -> null;
                  case TABLE -> new TablePrinter(out, names);
                  case CSV -> new CsvPrinter(out, names, !keepFormulas);
                });
    try (Progress progress =
        new Progress("reading", Terminal.isStandardOutput() ? 0 : source.bytes())) {
      Projection all = Projection.all(reader.table().row());
      Batch batch = Batch.of(reader.table().row(), all);
      for (Source.DataFile file : source.files()) {
        if (printed < limit) {
          try (Scan scan =
              ScanRequest.of(all).open(reader, progress.watch(file), 0, file.length())) {
            while (printed < limit && scan.next(batch)) {
              for (int row = 0; row < batch.size() && printed < limit; row++, printed++) {
                printer.print(batch.columns(), row);
              }
            }
          }
        }
      }
    } finally {
      printer.finish();
    }
    return 0;
  }
}
