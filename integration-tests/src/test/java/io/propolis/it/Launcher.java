package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/**
 * Runs {@code bin/propolis} of the release, unpacked far from the checkout and called from another
 * folder.
 */
final class Launcher {
  record Run(int status, String out, String err) {}

  /**
   * The tag of tests that start Hive from its archive, which takes ten seconds or more each time.
   */
  static final String HIVE_ARCHIVE = "hive-archive";

  /** The main archive alone. */
  static final Path HOME = unpack();

  private static Path withHive;

  private Launcher() {}

  private static Path unpack() {
    try {
      Path folder = Files.createTempDirectory("propolis release");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtil.fullyDelete(folder.toFile())));
      extract("", folder);
      return folder.resolve("propolis-" + System.getProperty("project.version"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Both archives, in a place of their own. */
  static Path homeWithHive() throws IOException {
    if (withHive == null) {
      withHive = unpack();
      extract("-hive", withHive.getParent());
    }
    return withHive;
  }

  private static void extract(String suffix, Path folder) throws IOException {
    Path archive =
        Project.BUNDLE.resolveSibling(
            "propolis-" + System.getProperty("project.version") + suffix + ".tar.gz");
    assertThat(shell(folder, "tar xzf \"$1\"", archive.toString()).status()).isZero();
  }

  static Run propolis(Path folder, String... arguments) throws IOException {
    return shell(folder, "\"$PROPOLIS\" \"$@\"", arguments);
  }

  /** The script has the launcher in {@code $PROPOLIS}. */
  static Run shell(Path folder, String script, String... arguments) throws IOException {
    return shell(HOME, folder, script, arguments);
  }

  static Run shell(Path home, Path folder, String script, String... arguments) throws IOException {
    Path err = Files.createTempFile(Files.createDirectories(Project.WORK), "err", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of("bash", "-o", "pipefail", "-c", script, "bash"),
                        Stream.of(arguments))
                    .toList())
            .directory(folder.toFile())
            .redirectError(err.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "PROPOLIS", home + "/bin/propolis", "JAVA_HOME", System.getProperty("java.home")));
    Process process = builder.start();
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.onExit().join().exitValue(), out, Files.readString(err));
  }
}
