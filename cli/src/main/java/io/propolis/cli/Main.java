package io.propolis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Output;
import io.propolis.cli.console.Scratch;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.registry.RegistryCommand;
import io.propolis.core.DataException;
import io.propolis.core.TableException;
import java.io.OutputStream;
import java.io.PrintStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code propolis} command. */
@Command(
    name = "propolis",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    description = "Fast, exact JSON and Avro for Hive, Spark and PXF.",
    subcommands = {
      DdlCommand.class,
      CheckCommand.class,
      CatCommand.class,
      InfoCommand.class,
      SqlCommand.class,
      ScanCommand.class,
      RegistryCommand.class
    },
    footer = {
      "",
      "A PATH is a file, a folder, a glob, a Hadoop URI, or - for standard input.",
      "",
      "Examples:",
      "  propolis ddl logs/",
      "  propolis check 'hdfs:///events/day=*'",
      "  propolis sql --table t=orders.json -e 'SELECT count(*) FROM t'",
      "  source <(propolis completion)"
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    PrintStream err = Terminal.ERR;
    // Libraries print warnings that are of no use here. A command that wants them shown says so.
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    System.setProperty("propolis.log", "off");
    // Each would take longer to start than a small file takes to read: Hive's Groovy, and Log4j.
    System.setProperty("picocli.disable.closures", "true");
    if (args.length == 0 || !args[0].equals("sql")) {
      System.setProperty(
          "log4j2.loggerContextFactory",
          "org.apache.logging.log4j.simple.SimpleLoggerContextFactory");
    }
    int status = CommandLine.ExitCode.SOFTWARE;
    try {
      status = commandLine(err).execute(args);
    } catch (OutOfMemoryError e) {
      err.println("propolis: out of memory. Give Java more, as in PROPOLIS_OPTS=-Xmx4g");
    } catch (LinkageError | StackOverflowError e) {
      err.println("propolis: " + Terminal.printable(reason(e)));
    }
    Scratch.deleteAll();
    // Hive and Tez leave threads running, and shutdown hooks that would write to their folder
    // again.
    Runtime.getRuntime().halt(status);
  }

  private static CommandLine commandLine(PrintStream err) {
    return new CommandLine(new Main())
        .addSubcommand("completion", completion())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (mistake, given) -> {
              err.println(
                  "propolis: "
                      + Terminal.printable(mistake.getMessage())
                      + ". See "
                      + mistake.getCommandLine().getCommandSpec().qualifiedName()
                      + " --help");
              return CommandLine.ExitCode.USAGE;
            })
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (failure instanceof Output.Closed) {
                return CommandLine.ExitCode.OK;
              }
              err.println("propolis: " + Terminal.printable(reason(failure)));
              return CommandLine.ExitCode.SOFTWARE;
            });
  }

  private static CommandLine completion() {
    CommandLine command = new CommandLine(new picocli.AutoComplete.GenerateCompletion());
    command
        .getCommandSpec()
        .usageMessage()
        .description("Print a completion script for bash or zsh.");
    return command;
  }

  /** Hadoop's messages go on for lines, with advice for its own users. */
  private static String reason(Throwable failure) {
    boolean worded =
        failure instanceof Failure
            || failure instanceof DataException
            || failure instanceof TableException;
    return worded
        ? String.valueOf(failure.getMessage())
        : failure
            .toString()
            .replaceFirst("^(\\w+\\.)+", "")
            .replaceFirst("(?s)(\n|; For more details).*", "");
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"propolis " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
