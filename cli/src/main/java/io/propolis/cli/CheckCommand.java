package io.propolis.cli;

import io.propolis.cli.check.GreenplumCheck;
import io.propolis.cli.check.Report;
import io.propolis.cli.check.ScanCheck;
import io.propolis.cli.console.Output;
import io.propolis.cli.ddl.Dialect;
import io.propolis.cli.files.Source;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads everything, and reports what a query would trip over. */
@Command(
    name = "check",
    description = "Read everything, and report the faults by column and cause.",
    footer = {
      "",
      "It also reports rounded numbers, and keys that no column takes. It exits with 1",
      "if a query would fail under the given properties, or no record fills a column.",
      "",
      "Examples:",
      "  propolis check events/ --for greenplum",
      "  propolis check events/ --columns 'id int, tags array<string>' --json"
    })
final class CheckCommand implements Callable<Integer> {
  @Mixin private PathArguments paths = new PathArguments();

  @Mixin private ColumnsOption columns = new ColumnsOption();

  @Option(
      names = "--for",
      paramLabel = "HOST",
      description =
          "Judge as hive, spark or greenplum would. Each refuses values that others take.")
  private @Nullable Dialect host;

  @Option(names = "--json", description = "Print the report as JSON.")
  private boolean json;

  @Mixin private PropertyOptions properties = new PropertyOptions();

  @Override
  public Integer call() throws IOException {
    Source source = paths.source();
    Report report =
        host == Dialect.GREENPLUM
            ? GreenplumCheck.of(source, columns.given(), properties.given())
            : ScanCheck.of(source, columns.given(), properties.given(), host);
    Output out = Output.standard();
    if (json) {
      out.line(report.toJson());
    } else {
      report.toLines().forEach(out::line);
    }
    out.flush();
    return report.fails() ? 1 : 0;
  }
}
