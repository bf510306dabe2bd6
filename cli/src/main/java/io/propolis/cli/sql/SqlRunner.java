package io.propolis.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Output;
import io.propolis.cli.console.Scratch;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.print.RowPrinter;
import io.propolis.cli.print.TabPrinter;
import io.propolis.cli.print.TablePrinter;
import io.propolis.embedded.HiveSession;
import io.propolis.embedded.HiveSettings;
import io.propolis.embedded.Results;
import io.propolis.embedded.SqlException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts Hive, keeps its chatter away from the user, and prints what statements give. */
public final class SqlRunner {
  private final Output out;
  private final PrintStream chatter;
  private final HiveSession hive;

  public SqlRunner(Output out, boolean verbose) throws IOException {
    this.out = out;
    chatter =
        verbose ? Terminal.ERR : new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    System.setOut(chatter);
    System.setErr(chatter);
    Path home = Scratch.folder();
    System.setProperty("java.io.tmpdir", home.toString());
    Map<String, String> settings = HiveSettings.forLargeFiles(home);
    settings.put("hive.resultset.use.unique.column.names", "false");
    hive = new HiveSession(settings);
    run(functions());
  }

  /** Stops at the first statement that fails. */
  public void run(List<ScriptReader.Step> steps) {
    for (ScriptReader.Step step : steps) {
      Printing results = new Printing();
      try {
        hive.run(step.sql(), step.printsRows() ? results : cells -> {});
      } catch (SqlException e) {
        e.printStackTrace(chatter);
        throw new Failure(step.place() + e.getMessage());
      } finally {
        results.finish();
      }
    }
  }

  private static List<ScriptReader.Step> functions() throws IOException {
    try (InputStream script =
        requireNonNull(SqlRunner.class.getResourceAsStream("/io/propolis/functions.sql"))) {
      return ScriptReader.ofText(new String(script.readAllBytes(), UTF_8));
    }
  }

  private final class Printing implements Results {
    private @Nullable RowPrinter printer;

    @Override
    public void columns(List<String> names) {
      printer = Terminal.isStandardOutput() ? new TablePrinter(out, names) : new TabPrinter(out);
    }

    @Override
    public void row(List<@Nullable String> cells) {
      if (printer == null) {
        columns(Collections.nCopies(cells.size(), ""));
      }
      requireNonNull(printer).row(cells);
    }

    void finish() {
      if (printer != null) {
        printer.finish();
      }
      out.flush();
    }
  }
}
