package io.propolis.cli.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.propolis.avro.table.SchemaFolder;
import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.files.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fills a folder with a file for each schema id that it lacks. */
@Command(
    name = "pull",
    description =
        "Write each Avro schema that FOLDER lacks as <id>.avsc, with its references inlined.",
    footer = {
      "",
      "Credentials come from " + Credentials.USER + " and " + Credentials.PASSWORD + ",",
      "or from " + Credentials.TOKEN + ".",
      "",
      "Examples:",
      "  propolis registry pull https://registry:8081 hdfs:///schemas"
    })
final class PullCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "URL", description = "A Confluent-compatible registry.")
  private String url = "";

  @Parameters(index = "1", paramLabel = "FOLDER", description = "A folder or Hadoop URI.")
  private String folder = "";

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "For each request. The default is ${DEFAULT-VALUE}.")
  private int timeout = 30;

  @Option(
      names = "--retries",
      paramLabel = "N",
      description =
          "After a time-out, a broken connection or a busy server. The default is"
              + " ${DEFAULT-VALUE}.")
  private int retries = 4;

  @Override
  public Integer call() throws IOException {
    if (timeout < 1 || retries < 0) {
      throw new Failure("--timeout must be at least 1, and --retries at least 0");
    }
    Registry registry =
        new Registry(
            new RegistryClient(
                url, Credentials.header(System.getenv()), Duration.ofSeconds(timeout), retries));
    if (folder.matches("(?i)https?:.*")) {
      throw new Failure("the second argument is a folder, and cannot be a URL");
    }
    Path target = new Path(folder);
    FileSystem files = target.getFileSystem(Source.settings());
    Map<Integer, Registry.Version> versions = registry.versionsById();
    files.mkdirs(target);
    Set<String> present =
        Stream.of(files.listStatus(target)).map(file -> file.getPath().getName()).collect(toSet());
    int written = 0;
    int kept = 0;
    int failed = 0;
    for (Registry.Version version : versions.values()) {
      String name = SchemaFolder.fileName(version.id());
      if (present.contains(name)) {
        kept++;
      } else if (version.isAvro()) {
        try {
          writeWhole(files, new Path(target, name), registry.standalone(version));
          written++;
        } catch (IllegalArgumentException e) {
          Terminal.note("left out the schema " + version.id() + ": " + e.getMessage());
          failed++;
        }
      }
    }
    Output out = Output.standard();
    out.line(
        Terminal.count(written, "new schema")
            + ", "
            + kept
            + " there already, "
            + (versions.size() - written - kept - failed)
            + " not Avro");
    out.flush();
    return failed == 0 ? 0 : 1;
  }

  private static void writeWhole(FileSystem files, Path file, String text) throws IOException {
    Path hidden = new Path(file.getParent(), "." + file.getName() + "." + UUID.randomUUID());
    try {
      try (OutputStream out = files.create(hidden, false)) {
        out.write(text.getBytes(UTF_8));
      }
      // Another pull may have been first.
      if (!files.rename(hidden, file) && !files.exists(file)) {
        throw new Failure("cannot rename " + hidden + " to " + file);
      }
    } finally {
      files.delete(hidden, false);
    }
  }
}
