package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.embedded.SqlScript;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A host's JVM. It ends when the tests' JVM closes its input. */
final class HostProcess {
  record Answer(boolean succeeded, List<String> lines) {}

  /** Where a Spark that starts executors finds their jars. */
  static final Path SPARK_HOME = Project.WORK.resolve("spark-home");

  private final Path log;
  private final DataOutputStream statements;
  private final DataInputStream answers;

  /**
   * Takes what follows the tests' own classes on the class path, and the last of {@link HostMain}'s
   * arguments.
   */
  HostProcess(
      String name, String libraries, String engine, int jdk, String uri, String... jvmOptions)
      throws IOException, InterruptedException {
    Path home = Project.freshFolder(name);
    log = home.resolve("log.txt");
    String classPath =
        String.join(
            File.pathSeparator,
            Project.ROOT + "/integration-tests/target/classes",
            Project.ROOT + "/hosts/embedded-hive/target/classes",
            libraries);
    List<String> command =
        new ArrayList<>(
            List.of(
                Project.java(jdk),
                "-Xmx2g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=240m",
                // Answers come on standard output, where a warning from the JVM would pass for one.
                "-XX:+DisplayVMOutputToStderr",
                "-Duser.timezone=America/Los_Angeles",
                "-Dfile.encoding=UTF-8",
                "-Dpropolis.log=warn",
                "-Djava.io.tmpdir=" + home));
    if (!Realm.settings().isEmpty()) {
      command.add("-Djava.security.krb5.conf=" + System.getProperty("java.security.krb5.conf"));
    }
    command.addAll(List.of(jvmOptions));
    if (jdk > 8) {
      command.addAll(List.of("-Xlog:disable", "-Xlog:all=warning:stderr"));
      command.add("@" + Project.ROOT.resolve("hosts/embedded-hive/jvm.options"));
    }
    command.addAll(
        List.of("-cp", classPath, HostMain.class.getName(), engine, home.toString(), uri));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(home.toFile()).redirectError(log.toFile());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("SPARK_HOME", SPARK_HOME.toString());
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    Process process = builder.start();
    statements = new DataOutputStream(process.getOutputStream());
    answers = new DataInputStream(process.getInputStream());
  }

  /** Runs statements, and gives the rows of them all. */
  List<String> runAll(String script, UnaryOperator<String> spelling) {
    List<String> rows = new ArrayList<>();
    for (SqlScript.Statement statement : SqlScript.split(script, "")) {
      Answer answer = run(spelling.apply(statement.sql()));
      if (!answer.succeeded()) {
        throw new AssertionError(
            log + ": " + statement.sql() + "\n" + String.join("\n", answer.lines()));
      }
      rows.addAll(answer.lines());
    }
    return rows;
  }

  String failure(String sql) {
    Answer answer = run(sql);
    assertThat(answer.succeeded()).as("%s gave %s", sql, answer.lines()).isFalse();
    return String.join("\n", answer.lines());
  }

  Answer run(String sql) {
    try {
      long logged = Files.size(log);
      statements.write(0);
      statements.writeUTF(sql);
      statements.flush();
      boolean succeeded = answers.readBoolean();
      List<String> lines = new ArrayList<>();
      for (int count = answers.readInt(); count > 0; count--) {
        lines.add(answers.readUTF());
      }
      if (!succeeded) {
        lines.addAll(taskErrors(logged));
      }
      return new Answer(succeeded, lines);
    } catch (IOException e) {
      throw new UncheckedIOException("The host has died; see " + log, e);
    }
  }

  void close() throws IOException {
    statements.close();
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  /** Local MapReduce tells why a task failed only in the log. */
  private List<String> taskErrors(long from) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      in.skipNBytes(from);
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.startsWith("Caused by"))
          .map(line -> line.substring(0, Math.min(500, line.length())))
          .distinct()
          .toList();
    }
  }
}
