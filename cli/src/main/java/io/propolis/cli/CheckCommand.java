package io.propolis.cli;

import io.propolis.cli.console.Output;
import io.propolis.cli.files.FaultReport;
import io.propolis.cli.files.Progress;
import io.propolis.cli.files.Source;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads everything, and reports what a query would trip over. */
@Command(
    name = "check",
    description = "Read everything, and report the faults by column and cause.",
    footer = {
      "",
      "It exits with 1 if there is a fault that the given properties do not handle.",
      "",
      "Examples:",
      "  propolis check events/",
      "  propolis check events/ --columns 'id int, tags array<string>' --json"
    })
final class CheckCommand implements Callable<Integer> {
  @Mixin private PathArguments paths = new PathArguments();

  @Mixin private ColumnsOption columns = new ColumnsOption();

  @Option(names = "--json", description = "Print the report as JSON.")
  private boolean json;

  @Mixin private PropertyOptions properties = new PropertyOptions();

  @Override
  public Integer call() throws IOException {
    Source source = paths.source();
    FileTable table = FileTable.of(source, columns.given(), properties.given(), Long.MAX_VALUE);
    FaultReport report = new FaultReport(table.format());
    try (Progress progress = new Progress("checking", source.bytes())) {
      for (Source.DataFile file : source.files()) {
        report.read(progress.watch(file), file.length());
      }
    }
    Output out = Output.standard();
    if (json) {
      out.line(report.toJson());
    } else {
      report.toLines().forEach(out::line);
    }
    out.flush();
    return report.wouldFail() ? 1 : 0;
  }
}
