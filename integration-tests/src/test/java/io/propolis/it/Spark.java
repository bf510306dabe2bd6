package io.propolis.it;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The Sparks that the data sources run on. Their JVMs are in Los Angeles, and their sessions in
 * Tokyo.
 */
enum Spark {
  V3_5_SCALA_2_12("spark-3.5-scala-2.12", 8),
  V3_5_SCALA_2_13("spark-3.5-scala-2.13", 17),
  V4_0("spark", 17),
  V4_3("spark-4.3", 17),

  /** Spark 4.0 with its executor in a JVM of its own, which gets the jar as from --jars. */
  WITH_EXECUTOR("spark", 17);

  private static final String ZONE = "-Dspark.sql.session.timeZone=Asia/Tokyo";

  private final String module;
  private final int jdk;

  Spark(String module, int jdk) {
    this.module = module;
    this.jdk = jdk;
  }

  /** Those that the {@code sparks} property lists, or all. */
  static Stream<Spark> selected() {
    String names = System.getProperty("sparks");
    return names == null
        ? Stream.of(values())
        : Stream.of(names.split(",", -1)).map(Spark::valueOf);
  }

  boolean hasVariant() {
    return !module.startsWith("spark-3");
  }

  /** With no extension, and of Hive's jars only the one that every Spark has. */
  HostProcess startWithoutHive() throws IOException, InterruptedException {
    return start(
        "spark-without-hive", jar -> !jar.matches(".*/(spark-hive|hive-(?!storage))[^/]*"), ZONE);
  }

  HostProcess startWithExtensions() throws IOException, InterruptedException {
    return start(
        "spark", jar -> true, ZONE, "-Dspark.sql.extensions=io.propolis.spark.PropolisExtensions");
  }

  private HostProcess start(String engine, Predicate<String> wanted, String... settings)
      throws IOException, InterruptedException {
    List<String> jars =
        Stream.of(Project.classPath(module).split(File.pathSeparator, -1)).filter(wanted).toList();
    List<String> options = new ArrayList<>(List.of(settings));
    if (this == WITH_EXECUTOR) {
      Path folder = Files.createDirectories(Project.freshFolder("spark-home").resolve("jars"));
      for (String jar : jars) {
        Files.createSymbolicLink(
            folder.resolve(jars.indexOf(jar) + "-" + Path.of(jar).getFileName()), Path.of(jar));
      }
      options.addAll(
          List.of("-Dspark.master=local-cluster[1,2,1024]", "-Dspark.jars=" + Project.BUNDLE));
    }
    return new HostProcess(
        name() + "-" + engine,
        String.join(File.pathSeparator, jars) + File.pathSeparator + Project.BUNDLE,
        engine,
        jdk,
        Hdfs.FILES.getUri().toString(),
        options.toArray(String[]::new));
  }
}
