package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileUtil;

/** Where the build has put things. */
final class Project {
  static final Path ROOT = Path.of(System.getProperty("project.root"));
  static final Path BUNDLE = Path.of(System.getProperty("bundle.jar"));
  static final Path RESOURCES = ROOT.resolve("integration-tests/src/test/resources");

  /** Each of the tests' JVMs has its own. */
  static final Path WORK =
      ROOT.resolve("integration-tests/target/work/" + System.getProperty("fork"));

  private Project() {}

  static Path freshFolder(String name) throws IOException {
    FileUtil.fullyDelete(WORK.resolve(name).toFile());
    return Files.createDirectories(WORK.resolve(name));
  }

  /** The Java of a major version: this JVM's own, or one that a script finds or installs. */
  static String java(int version) throws IOException, InterruptedException {
    if (version == 17) {
      return System.getProperty("java.home") + "/bin/java";
    }
    Process script =
        new ProcessBuilder(ROOT.resolve("bin/find-jdk").toString(), String.valueOf(version))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String home = new String(script.getInputStream().readAllBytes(), UTF_8).strip();
    if (script.waitFor() != 0) {
      throw new IOException("There is no JDK " + version);
    }
    return home + "/bin/java";
  }

  /** Takes a name, an equals sign and a value on each line. */
  static Map<String, String> settings(String lines) {
    return lines
        .lines()
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  static String classPath(String host) throws IOException {
    return Files.readString(ROOT.resolve("hosts/" + host + "/target/classpath.txt"));
  }

  static String functions() throws IOException {
    return Files.readString(
        ROOT.resolve("serde-core/src/main/resources/io/propolis/functions.sql"));
  }
}
