package io.propolis.it;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Lends the tests' cluster to a benchmark. */
public final class ClusterMain {
  private ClusterMain() {}

  /**
   * Takes a client's class path, main class and arguments, and runs it with the JDBC URL before
   * those.
   */
  public static void main(String[] args) {
    int status = 1;
    try {
      String url = Cluster.url();
      List<String> command =
          new ArrayList<>(
              List.of(
                  Project.java(8),
                  "-Dfile.encoding=UTF-8",
                  "-cp",
                  Cluster.classPath() + File.pathSeparator + args[0],
                  args[1],
                  url));
      command.addAll(List.of(args).subList(2, args.length));
      status = new ProcessBuilder(command).inheritIO().start().waitFor();
    } catch (IOException | InterruptedException | RuntimeException e) {
      e.printStackTrace(System.err);
    } finally {
      // The servers end with this JVM, which HDFS's threads would keep alive.
      Runtime.getRuntime().halt(status);
    }
  }
}
