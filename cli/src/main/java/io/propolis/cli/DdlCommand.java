package io.propolis.cli;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.ddl.Dialect;
import io.propolis.cli.ddl.Draft;
import io.propolis.cli.files.Source;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints a CREATE TABLE that reads the files. */
@Command(
    name = "ddl",
    description = "Print a CREATE TABLE that reads the files.",
    footer = {
      "",
      "Examples:",
      "  propolis ddl events/ --for spark",
      "  propolis ddl order.avsc",
      "  propolis ddl 'hdfs:///logs/*' --sample 100000 --name logs"
    })
final class DdlCommand implements Callable<Integer> {
  @Mixin private PathArguments paths = new PathArguments();

  @Option(
      names = "--for",
      paramLabel = "HOST",
      description = "hive (the default), spark or greenplum.")
  private Dialect dialect = Dialect.HIVE;

  @Option(
      names = "--foreign",
      description = "With --for greenplum, a foreign table and not an external one.")
  private boolean foreign;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "Look at only the first N JSON records, and not all.")
  private long sample = Long.MAX_VALUE;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The table's name. By default it is made from the path.")
  private @Nullable String name;

  @Mixin private PropertyOptions properties = new PropertyOptions();

  @Override
  public Integer call() throws IOException {
    if (sample < 1) {
      throw new Failure("--sample must be at least 1");
    }
    if (foreign && dialect != Dialect.GREENPLUM) {
      throw new Failure("--foreign needs --for greenplum");
    }
    Source source = paths.source();
    Draft draft =
        source.isSchemaFile()
            ? Draft.ofSchemaFile(source, properties.given())
            : Draft.of(source, properties.given(), sample);
    Dialect.Script script =
        dialect.render(draft, name != null ? name : source.suggestName(), foreign);
    // On one screen the comments say it.
    if (!Terminal.isStandardOutput() || !Terminal.isStandardError()) {
      script.notes().forEach(Terminal::note);
    }
    Output out = Output.standard();
    out.line(script.text());
    out.flush();
    return 0;
  }
}
