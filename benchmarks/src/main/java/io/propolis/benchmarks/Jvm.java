package io.propolis.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The JVMs that contestants run in. */
enum Jvm {
  HIVE_4_1("hive-4.1", 17),
  HIVE_3_1("hive-3.1", 8),
  SPARK("spark", 17),
  /** For parsers that are not part of any Hive: this module's own libraries come first. */
  PLAIN("hive-4.1", 17),
  VECTOR_API("hive-4.1", 25);

  static final Path ROOT = Paths.get(System.getProperty("project.root"));

  static final File LOG = ROOT.resolve("benchmarks/target/contestants.log").toFile();

  private final String host;
  private final int version;

  Jvm(String host, int version) {
    this.host = host;
    this.version = version;
  }

  /** Runs a main class to its end, and gives what it printed. */
  String run(String heap, Class<?> main, Object... args) throws IOException, InterruptedException {
    return output(start(heap, main, args));
  }

  Process start(String heap, Class<?> main, Object... args)
      throws IOException, InterruptedException {
    String home =
        version == 17
            ? System.getProperty("java.home")
            : output(start(Arrays.asList(ROOT + "/bin/find-jdk", String.valueOf(version))));
    List<String> command =
        new ArrayList<>(
            Arrays.asList(
                home + "/bin/java",
                "-Xms" + heap,
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-XX:+AlwaysPreTouch",
                "-Duser.timezone=UTC",
                "-Dfile.encoding=UTF-8",
                "-Dspark.ui.showConsoleProgress=false",
                "-Dpropolis.log=off"));
    if (version > 8) {
      command.add("@" + ROOT + "/hosts/embedded-hive/jvm.options");
    }
    if (this == VECTOR_API) {
      command.add("--add-modules=jdk.incubator.vector");
    }
    command.addAll(Arrays.asList("-cp", classPath(), main.getName()));
    Arrays.stream(args).forEach(arg -> command.add(arg.toString()));
    return start(command);
  }

  /** Runs a main class as a client of the tests' cluster, and gives its status. */
  static int onCluster(Class<?> main, Path data, List<String> args)
      throws IOException, InterruptedException {
    // The cluster has no network, so its JDK must be there before it starts.
    output(start(Arrays.asList(ROOT + "/bin/find-jdk", "8")));
    List<String> command =
        new ArrayList<>(
            Arrays.asList(
                ROOT + "/hosts/cluster/bin/java",
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "@" + ROOT + "/hosts/embedded-hive/jvm.options",
                "-Dpropolis.log=off",
                "-Dfork=measured",
                "-Dcluster.natives="
                    + ROOT
                    + "/benchmarks/target/nativelib/Linux-"
                    + System.getProperty("os.arch"),
                "-Dproject.root=" + ROOT,
                "-Dbundle.jar=" + bundle(),
                "-cp",
                ROOT
                    + "/integration-tests/target/test-classes"
                    + File.pathSeparator
                    + read("integration-tests/target/test-classpath.txt"),
                "io.propolis.it.ClusterMain",
                System.getProperty("benchmarks.path"),
                main.getName(),
                data.toString()));
    command.addAll(args);
    ProcessBuilder cluster =
        new ProcessBuilder(command)
            .directory(LOG.getParentFile())
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.appendTo(LOG));
    cluster.environment().put("MAVEN_JAVA_HOME", System.getProperty("java.home"));
    return cluster.start().waitFor();
  }

  private static String bundle() {
    return Arrays.stream(System.getProperty("benchmarks.path").split(File.pathSeparator, -1))
        .filter(jar -> jar.contains("propolis-bundle-"))
        .findFirst()
        .orElseThrow(IllegalStateException::new);
  }

  private static String read(String file) throws IOException {
    return new String(Files.readAllBytes(ROOT.resolve(file)), UTF_8);
  }

  private String classPath() throws IOException {
    String own = System.getProperty("benchmarks.path");
    String hive = read("hosts/" + host + "/target/classpath.txt");
    return String.join(
        File.pathSeparator,
        this == PLAIN ? own : hive,
        this == PLAIN ? hive : own,
        ROOT + "/benchmarks/target/peers/*");
  }

  static Process start(List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(LOG.getParentFile())
        .redirectError(ProcessBuilder.Redirect.appendTo(LOG))
        .start();
  }

  static String output(Process process) throws IOException, InterruptedException {
    String printed =
        new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))
            .lines()
            .collect(joining("\n"));
    if (process.waitFor() != 0) {
      throw new IOException("A contestant failed; see " + LOG + "\n" + printed);
    }
    return printed;
  }
}
