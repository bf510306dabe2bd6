package io.propolis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.files.Progress;
import io.propolis.cli.print.RowPrinter;
import io.propolis.cli.print.TablePrinter;
import io.propolis.pxf.Profile;
import io.propolis.pxf.TableReader;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.read.FragmentRows;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.table.PgDdl;
import io.propolis.pxf.wire.FieldValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a PXF profile with no database. */
@Command(
    name = "scan",
    description = "Run a PXF LOCATION with no database: show its fragments, rows and rejects.",
    footer = {
      "",
      "It exits with 1 if a row is rejected.",
      "",
      "Examples:",
      "  propolis scan 'pxf://examples/doctors.avro?PROFILE=propolis:avro' \\",
      "      --columns 'number int, last_name text'",
      "  propolis scan 'pxf://sales.orders?PROFILE=propolis:hive' \\",
      "      --columns 'id bigint' --server $PXF_BASE/servers/default"
    })
final class ScanCommand implements Callable<Integer> {
  private static final Pattern LOCATION = Pattern.compile("pxf://(.*)\\?(.*)");
  private static final int SHOWN_REJECTS = 10;

  @Parameters(paramLabel = "LOCATION", description = "As in the external table's DDL.")
  private String location = "";

  @Option(
      names = "--columns",
      paramLabel = "LIST",
      required = true,
      description = "Columns as in the external table's DDL.")
  private String columns = "";

  @Option(
      names = "--server",
      paramLabel = "FOLDER",
      description =
          "A PXF server's folder of *-site.xml. By default, files are local and under the working"
              + " folder.")
  private @Nullable Path server;

  @Option(
      names = "--segments",
      paramLabel = "N",
      description = "The number of segments, to which the fragments are dealt (default 2).")
  private int segments = 2;

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "Show N rows (default 20). All are read.")
  private long limit = 20;

  @Override
  public Integer call() throws IOException {
    Matcher parts = LOCATION.matcher(location);
    if (!parts.matches()) {
      throw new Failure("a LOCATION looks like pxf://path?PROFILE=propolis:json");
    }
    if (segments < 1) {
      throw new Failure("--segments must be at least 1");
    }
    Map<String, String> options = new HashMap<>();
    for (String option : parts.group(2).split("&", -1)) {
      String[] pair = option.split("=", 2);
      if (pair.length < 2) {
        throw new Failure("the option " + option + " has no value");
      }
      options.put(pair[0].toLowerCase(Locale.ROOT), pair[1]);
    }
    String name = options.getOrDefault("profile", "").toLowerCase(Locale.ROOT);
    options.keySet().removeAll(List.of("profile", "server"));
    if (!name.matches("(propolis:)?hive|((propolis|hdfs|file):)?(avro|json)")) {
      throw new Failure(
          "PROFILE must be propolis:avro, propolis:json or propolis:hive, or a stock name that they"
              + " replace");
    }
    if (name.endsWith("hive")) {
      EmbeddedHive.require("a scan of a Hive table");
    }
    ExternalTable table =
        new ExternalTable(
            parts.group(1),
            name,
            null,
            PgDdl.parse(columns).stream().map(PgDdl.Declared::toColumn).toList(),
            options,
            null,
            serverSettings());
    Output out = Output.standard();
    try {
      return scan(
              Profile.valueOf(name.replaceFirst(".*:", "").toUpperCase(Locale.ROOT)), table, out)
          ? 0
          : 1;
    } finally {
      out.flush();
    }
  }

  private Configuration serverSettings() throws IOException {
    Configuration conf = new Configuration();
    if (server == null) {
      conf.set("pxf.fs.basePath", Path.of("").toAbsolutePath().toString());
      return conf;
    }
    if (!Files.isDirectory(server)) {
      throw new Failure("no such folder: " + server);
    }
    try (Stream<Path> files = Files.list(server)) {
      files
          .filter(file -> file.toString().endsWith("-site.xml"))
          .sorted()
          .forEach(file -> conf.addResource(new org.apache.hadoop.fs.Path(file.toUri())));
    }
    return conf;
  }

  private boolean scan(Profile profile, ExternalTable table, Output out) throws IOException {
    TableReader source = new TableReader(profile, table, UTF_8);
    List<List<Piece>> shares = source.dealTo(segments);
    List<Piece> pieces = shares.stream().flatMap(List::stream).toList();
    for (int i = 0; i < shares.size(); i++) {
      for (Piece piece : shares.get(i)) {
        out.line("segment " + i + ": " + piece);
      }
    }
    out.line("");
    out.flush();
    RowPrinter printer =
        new TablePrinter(out, table.columns().stream().map(PgColumn::name).toList());
    List<String> shownRejects = new ArrayList<>();
    long rows = 0;
    long rejects = 0;
    try (Progress progress =
        new Progress("scanning", pieces.stream().mapToLong(Piece::length).sum())) {
      for (Piece piece : pieces) {
        try (FragmentRows reader = source.read(piece)) {
          for (Rows row = reader.next(); row != null; row = reader.next()) {
            String rejection = row.rejection();
            if (rejection != null && ++rejects <= SHOWN_REJECTS) {
              shownRejects.add(rejection);
            }
            if (rejection == null && ++rows <= limit) {
              int slot = row.slot();
              printer.row(
                  row.cells().stream()
                      .<@Nullable String>map(
                          cell -> cell.vector.isNull[slot] ? null : FieldValues.text(cell, slot))
                      .toList());
            }
          }
        }
        progress.advance(piece.length());
      }
    }
    printer.finish();
    shownRejects.forEach(reason -> out.line("rejected: " + Terminal.printable(reason)));
    out.line(
        rows
            + " rows and "
            + rejects
            + " rejects in "
            + pieces.size()
            + (pieces.size() == 1 ? " fragment" : " fragments"));
    return rejects == 0;
  }
}
