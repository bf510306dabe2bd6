package io.propolis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.ddl.Dialect;
import io.propolis.cli.ddl.Draft;
import io.propolis.cli.files.OwnFolder;
import io.propolis.cli.files.Source;
import io.propolis.cli.sql.Prompt;
import io.propolis.cli.sql.ScriptReader;
import io.propolis.cli.sql.SqlRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs SQL in an embedded Hive. */
@Command(
    name = "sql",
    description = "Run SQL in an embedded Hive 4.1 that has the Propolis jar.",
    footer = {
      "",
      "Tables last until the command ends. In the SQL, $${dir} is the script's folder,",
      "and SOURCE runs another script. With no script and no -e it reads standard",
      "input, which on a terminal is a prompt.",
      "",
      "Examples:",
      "  propolis sql examples/tour.sql",
      "  propolis sql --table t=orders.json -e 'SELECT count(*) FROM t'"
    })
final class SqlCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE.sql",
      description = "Scripts to run, in UTF-8; - is standard input.")
  private List<String> scripts = new ArrayList<>();

  @Option(
      names = {"-e", "--execute"},
      paramLabel = "SQL",
      description = "Statements to run after the scripts.")
  private List<String> statements = new ArrayList<>();

  @Option(
      names = {"-t", "--table"},
      paramLabel = "NAME=PATH",
      description = "Declare a table over files, with the columns that ddl finds.")
  private Map<String, String> tables = new LinkedHashMap<>();

  @Mixin private ExcludeOption excludes = new ExcludeOption();
  @Mixin private PropertyOptions properties = new PropertyOptions();

  @Option(
      names = {"-v", "--verbose"},
      description = "Show Hive's own messages and stack traces.")
  private boolean verbose;

  @Override
  public Integer call() throws IOException {
    boolean given = !scripts.isEmpty() || !statements.isEmpty();
    boolean prompts = !given && Terminal.isStandardInput();
    EmbeddedHive.require("sql");
    if (verbose) {
      System.setProperty("propolis.log", "warn");
    }
    List<ScriptReader.Step> steps = new ArrayList<>();
    for (Map.Entry<String, String> table : tables.entrySet()) {
      Source source = OwnFolder.of(Source.of(List.of(table.getValue()), excludes.given()));
      Dialect.Script ddl =
          Dialect.HIVE.render(
              Draft.of(source, properties.given(), Long.MAX_VALUE), table.getKey(), false);
      ddl.notes().forEach(note -> Terminal.note(table.getKey() + ": " + note));
      ScriptReader.ofText(ddl.statements()).forEach(step -> steps.add(step.silent()));
    }
    for (String script : given || prompts ? scripts : List.of("-")) {
      steps.addAll(
          script.equals("-")
              ? ScriptReader.ofText(new String(System.in.readAllBytes(), UTF_8))
              : ScriptReader.ofFile(Path.of(script)));
    }
    for (String sql : statements) {
      steps.addAll(ScriptReader.ofText(sql));
    }
    SqlRunner hive = new SqlRunner(Output.standard(), verbose);
    hive.run(steps);
    if (prompts) {
      new Prompt(hive).run();
    }
    return 0;
  }
}
