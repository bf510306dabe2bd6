package io.propolis.cli;

import java.io.PrintStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code propolis} command. */
@Command(
    name = "propolis",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    description = "Fast, exact JSON and Avro for Hive and Spark.",
    subcommands = {SqlCommand.class})
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    PrintStream err = System.err;
    int status =
        new CommandLine(new Main())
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
                  err.println(
                      "propolis: "
                          + Terminal.printable(
                              failure instanceof Failure
                                  ? failure.getMessage()
                                  : failure.toString()));
                  return CommandLine.ExitCode.SOFTWARE;
                })
            .execute(args);
    Scratch.deleteAll();
    // Hive and Tez leave threads running, and shutdown hooks that would write to their folder
    // again.
    Runtime.getRuntime().halt(status);
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"propolis " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
