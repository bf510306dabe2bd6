package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The engines that the jar runs on. Each starts at its first statement, and serves all tests. */
enum Host {
  HIVE_4_1("hive-4.1", "tez", 17),
  HIVE_4_1_MR("hive-4.1", "mr", 17),
  HIVE_4_2("hive-4.2", "tez", 21),
  HIVE_4_0("hive-4.0", "tez", 17),
  HIVE_3_1("hive-3.1", "mr", 8),
  HIVE_2_3("hive-2.3", "mr", 17),
  SPARK("spark", "spark", 17),
  /** HiveServer2 on YARN, through JDBC. Only the tests that name it use it. */
  CLUSTER("hive-4.0", "jdbc", 8),
  /** The same server, with every task in LLAP. */
  LLAP("hive-4.0", "jdbc", 8);

  private static final Map<Host, HostProcess> RUNNING = new EnumMap<>(Host.class);

  private static final Map<Host, String> METASTORES = new EnumMap<>(Host.class);

  private final String module;
  private final String engine;
  private final int jdk;

  Host(String module, String engine, int jdk) {
    this.module = module;
    this.engine = engine;
    this.jdk = jdk;
  }

  /** Those that the {@code hosts} property lists, or all. */
  static Stream<Host> selected() {
    String names = System.getProperty("hosts");
    return names.equals("all")
        ? Stream.of(values()).filter(host -> !host.isCluster())
        : Stream.of(names.split(",", -1)).map(Host::valueOf);
  }

  boolean isCluster() {
    return engine.equals("jdbc");
  }

  boolean isHive() {
    return this != SPARK;
  }

  boolean isHive4() {
    return module.startsWith("hive-4");
  }

  boolean isTez() {
    return engine.equals("tez") || isCluster();
  }

  /** Whether timestamps are wall clocks, and nested columns can be vectorized. */
  boolean isHive3OrLater() {
    return isHive() && this != HIVE_2_3;
  }

  /** A folder in HDFS that no other host uses. */
  String folder(String name) {
    return "/data/" + name() + "/" + name;
  }

  /** Runs statements, and gives the rows of them all. */
  List<String> run(String script) {
    return process().runAll(script, this::spell);
  }

  /** The host's metastore, served over Thrift on loopback. */
  String metastoreUri() {
    return METASTORES.computeIfAbsent(this, host -> run(HostMain.START_METASTORE).get(0));
  }

  void editMetastore(String sql) {
    run(HostMain.EDIT_METASTORE + sql);
  }

  String failure(String sql) {
    return process().failure(spell(sql));
  }

  /**
   * The sorted rows of a query, after checking that a fetch, a task of rows and a task of batches
   * agree.
   */
  List<String> query(String sql) {
    List<List<String>> results = inEveryMode(() -> run(sql).stream().sorted().toList());
    assertThat(results)
        .as("%s as a fetch, in rows and in batches: %s", this, sql)
        .containsOnly(results.get(0));
    return results.get(0);
  }

  <T> List<T> inEveryMode(Supplier<T> action) {
    if (!isHive()) {
      return List.of(action.get());
    }
    List<T> results = new ArrayList<>();
    results.add(action.get());
    results.add(
        with(action, "hive.fetch.task.conversion=none", "hive.vectorized.execution.enabled=false"));
    results.add(inBatches(action));
    return results;
  }

  <T> T inBatches(Supplier<T> action) {
    return with(
        action, "hive.fetch.task.conversion=none", "hive.vectorized.execution.enabled=true");
  }

  /** Changes settings for the time of an action. */
  <T> T with(Supplier<T> action, String... settings) {
    List<String> before = new ArrayList<>();
    for (String setting : settings) {
      before.add(
          run("SET " + setting.substring(0, setting.indexOf('='))).get(0).replace('\t', '='));
      run("SET " + setting);
    }
    try {
      return action.get();
    } finally {
      before.forEach(
          setting ->
              run(
                  setting.contains("undefined")
                      ? "RESET " + setting.split("[ =]", -1)[0]
                      : "SET " + setting));
    }
  }

  private HostProcess process() {
    return RUNNING.computeIfAbsent(this, Host::start);
  }

  private String spell(String sql) {
    return isHive() ? sql : forSpark(sql);
  }

  /** Spark does not look up storage formats by name. */
  static String forSpark(String sql) {
    return Pattern.compile("STORED AS PROPOLIS_(\\w+)")
        .matcher(sql)
        .replaceAll(format -> spellOut(format.group(1)));
  }

  private static String spellOut(String format) {
    String prefix =
        Map.of(
                "JSON",
                "io.propolis.json.Json",
                "AVRO",
                "io.propolis.avro.Avro",
                "BLOB",
                "io.propolis.avro.blob.Blob")
            .get(format);
    String output =
        format.equals("BLOB") ? "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyText" : prefix;
    return "ROW FORMAT SERDE '%1$sSerDe' STORED AS INPUTFORMAT '%1$sInputFormat' OUTPUTFORMAT '%2$sOutputFormat'"
        .formatted(prefix, output);
  }

  private HostProcess start() {
    try {
      if (isCluster()) {
        String url = this == LLAP ? Cluster.llapUrl() : Cluster.url();
        return new HostProcess(name(), Cluster.classPath(), engine, jdk, url);
      }
      return new HostProcess(
          name(),
          Project.classPath(module) + File.pathSeparator + Project.BUNDLE,
          engine,
          jdk,
          Hdfs.FILES.getUri().toString());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("Cannot start " + this, e);
    }
  }
}
