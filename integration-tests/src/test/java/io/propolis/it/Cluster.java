package io.propolis.it;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * YARN, a metastore, HiveServer2, and LLAP with ZooKeeper, each in a JVM of its own and started by
 * its own main class. The tests' JVM has a network to itself, so they keep their usual ports.
 */
final class Cluster {
  static final String METASTORE = "thrift://localhost:9083";
  static final Path HOME =
      Project.WORK.resolve(Realm.settings().isEmpty() ? "cluster" : "kerberos-cluster");

  private static final String NATIVES = System.getProperty("cluster.natives");
  private static final boolean MEASURED = NATIVES != null;
  private static final int PATIENCE_SECONDS = 180;
  private static final Map<String, Process> SERVERS = new HashMap<>();

  private Cluster() {}

  /** HiveServer2's JDBC URL. The first call starts the cluster. */
  static String url() throws IOException, InterruptedException {
    if (SERVERS.isEmpty()) {
      start();
    }
    return "jdbc:hive2://localhost:10000/default"
        + (Realm.settings().isEmpty()
            ? ""
            : ";principal=" + Realm.SERVICE + ";hive.server2.proxy.user=ann");
  }

  private static void start() throws IOException, InterruptedException {
    if (java.net.NetworkInterface.networkInterfaces()
        .anyMatch(network -> !network.getName().equals("lo"))) {
      throw new IllegalStateException(
          "The cluster runs only under hosts/cluster/bin/java, as in mvn verify -Pcluster");
    }
    Project.freshFolder(HOME.getFileName().toString());
    writeSettings();
    for (String shared : List.of("/", "/tmp", "/user", "/warehouse")) {
      FileSystem.mkdirs(
          Hdfs.FILES,
          new org.apache.hadoop.fs.Path(shared),
          new org.apache.hadoop.fs.permission.FsPermission("777"));
    }
    launch(
        "resourcemanager", "org.apache.hadoop.yarn.server.resourcemanager.ResourceManager", false);
    launch("metastore", "org.apache.hadoop.hive.metastore.HiveMetaStore", true);
    await("resourcemanager", 8031);
    launch("nodemanager", "org.apache.hadoop.yarn.server.nodemanager.NodeManager", false);
    await("metastore", 9083);
    launch("hiveserver2", "org.apache.hive.service.server.HiveServer2", true);
    await("hiveserver2", 10000);
  }

  static String llapUrl() throws IOException, InterruptedException {
    String url = url();
    launch("zookeeper", "org.apache.zookeeper.server.ZooKeeperServerMain 2181 data", false);
    await("zookeeper", 2181);
    // As hive --service llap makes it from the metastore's permanent functions.
    Files.write(
        HOME.resolve("conf/llap-udfs.lst"),
        Pattern.compile("io\\.propolis[\\w.]+")
            .matcher(Project.functions())
            .results()
            .map(MatchResult::group)
            .toList());
    launch("llap", "org.apache.hadoop.hive.llap.daemon.impl.LlapDaemon", true);
    await("llap", 15001);
    return url
        + "?hive.execution.mode=llap;hive.llap.execution.mode=only;hive.fetch.task.conversion=none";
  }

  static String log(String server) throws IOException {
    return Files.readString(HOME.resolve(server + ".log"));
  }

  private static void writeSettings() throws IOException, InterruptedException {
    Map<String, String> settings = new HashMap<>(settingsIn("cluster.properties"));
    if (!MEASURED) {
      settings.putAll(settingsIn("cluster-tests.properties"));
    }
    settings.put("fs.defaultFS", Hdfs.FILES.getUri().toString());
    settings.put("yarn.application.classpath", classPath().replace(File.pathSeparator, ","));
    settings.put("yarn.nodemanager.admin-env.JAVA_TOOL_OPTIONS", javaOptions());
    // With the class path, this is what Hive's launcher makes of a jar in auxlib.
    settings.put("hive.aux.jars.path", Project.BUNDLE.toUri().toString());
    settings.putAll(Realm.settings());
    Path folder = Files.createDirectories(HOME.resolve("conf"));
    for (String name :
        List.of(
            "core-site", "hive-site", "metastore-site", "llap-daemon-site", "capacity-scheduler")) {
      Configuration site = new Configuration(false);
      settings.forEach(
          (key, value) -> {
            if (!name.equals("core-site") || !key.matches("(hive|metastore)\\..*")) {
              site.set(key, value);
            }
          });
      try (OutputStream out = Files.newOutputStream(folder.resolve(name + ".xml"))) {
        site.writeXml(out);
      }
    }
    // Each of these would otherwise be overridden by the defaults of its own part of Hadoop.
    for (String name : List.of("hdfs-site", "yarn-site", "mapred-site", "tez-site")) {
      Files.copy(folder.resolve("core-site.xml"), folder.resolve(name + ".xml"));
    }
    Files.copy(
        Project.RESOURCES.resolve("cluster-log4j2.properties"),
        folder.resolve("log4j2.properties"));
    Files.copy(
        folder.resolve("log4j2.properties"), folder.resolve("llap-daemon-log4j2.properties"));
    Files.writeString(Files.createDirectories(HOME.resolve("bin")).resolve("hadoop"), "");
  }

  private static Map<String, String> settingsIn(String file) throws IOException {
    return Project.settings(
        Files.readString(Project.RESOURCES.resolve(file))
            .replaceAll("(?m)^(#.*)?\\n", "")
            .replace("${home}", HOME.toString()));
  }

  /** With hive-exec first and the old Log4j last, and without what would hide either. */
  static String classPath() throws IOException {
    return HOME.resolve("conf")
        + File.pathSeparator
        + Stream.of(Project.classPath("cluster").split(File.pathSeparator, -1))
            .filter(
                jar -> !jar.matches(".*/(slf4j-reload4j|slf4j-log4j12|log4j-web|avro)-[0-9][^/]*"))
            .sorted(
                Comparator.comparing(
                    jar -> jar.contains("/hive-exec-") ? 0 : jar.contains("/reload4j-") ? 2 : 1))
            .collect(joining(File.pathSeparator));
  }

  static String javaOptions() {
    // Tests are over sooner than the optimizing compiler would pay.
    return (MEASURED ? "-Djava.library.path=" + NATIVES : "-XX:TieredStopAtLevel=1")
        + " -Xverify:none -Duser.timezone=America/Los_Angeles"
        + " -Dfile.encoding=UTF-8"
        + (Realm.settings().isEmpty()
            ? ""
            : " -Djava.security.krb5.conf=" + System.getProperty("java.security.krb5.conf"));
  }

  private static void launch(String name, String main, boolean withJar)
      throws IOException, InterruptedException {
    Path folder = Files.createDirectories(HOME.resolve(name));
    List<String> command =
        new ArrayList<>(
            List.of(
                Project.java(8),
                "-Xmx2g",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-Dzookeeper.admin.enableServer=false"));
    command.addAll(List.of(main.split(" ", -1)));
    ProcessBuilder server =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(HOME.resolve(name + ".log").toFile());
    server
        .environment()
        .putAll(
            Map.of(
                "CLASSPATH", classPath() + (withJar ? File.pathSeparator + Project.BUNDLE : ""),
                "JAVA_TOOL_OPTIONS", javaOptions(),
                "JAVA_HOME", Path.of(Project.java(8)).getParent().getParent().toString(),
                "HADOOP_HOME", HOME.toString()));
    SERVERS.put(name, server.start());
  }

  private static void await(String name, int port) throws InterruptedException {
    for (int tries = 0; tries < 5 * PATIENCE_SECONDS && SERVERS.get(name).isAlive(); tries++) {
      try {
        new Socket(java.net.InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException notYet) {
        Thread.sleep(200);
      }
    }
    throw new IllegalStateException(
        "The " + name + " has not started; see " + HOME.resolve(name + ".log"));
  }
}
