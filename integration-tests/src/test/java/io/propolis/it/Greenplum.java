package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.pxf.table.PgDdl;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A database of three segments, and an agent of one flavour. The agent's classes are in a loader of
 * their own, which has only the bundle and the agent's libraries.
 */
final class Greenplum {
  private static final int SEGMENTS = 3;
  private static final ClassLoader SHARED_AGENT = agentLoader();

  final Map<String, String> server =
      new HashMap<>(
          Map.of(
              "fs.defaultFS",
              Hdfs.FILES.getUri().toString(),
              "dfs.replication",
              "1",
              "pxf.propolis.fragment.bytes",
              "150"));

  /** Added to every request's. */
  final Map<String, String> headers = new HashMap<>();

  private final ClassLoader agent;
  private final String flavour;
  private final String profiles;

  Greenplum(String flavour, String profileFile) throws IOException {
    this(flavour, profileFile, SHARED_AGENT);
  }

  /** For an agent that shares no static state, such as Hadoop's login, with the others. */
  Greenplum(String flavour, String profileFile, ClassLoader agent) throws IOException {
    this.agent = agent;
    this.flavour = flavour;
    try (InputStream in =
        agent.getResourceAsStream("io/propolis/pxf/" + flavour + "/" + profileFile)) {
      profiles = new String(in.readAllBytes(), UTF_8);
    }
  }

  static ClassLoader agentLoader() {
    try {
      List<String> path =
          new ArrayList<>(
              List.of(
                  Project.BUNDLE.toString(),
                  Project.ROOT + "/hosts/pxf-api/target/classes/",
                  Project.ROOT + "/integration-tests/target/classes/",
                  Project.ROOT + "/hosts/embedded-hive/target/classes/"));
      path.addAll(List.of(Project.classPath("pxf-agent").split(File.pathSeparator, -1)));
      List<URL> urls = new ArrayList<>();
      for (String entry : path) {
        urls.add(Path.of(entry).toUri().toURL());
      }
      return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The sorted rows of all segments, with bars between values. A rejected row starts with "error:
   * ".
   */
  List<String> select(String location, String columns) throws Exception {
    List<String> rows = new ArrayList<>();
    for (int segment = 0; segment < SEGMENTS; segment++) {
      for (Object sent : (List<?>) call(location, columns, segment, "read")) {
        if (sent instanceof byte[] chunk) {
          rows.addAll(
              "TEXT".equals(headers.get("FORMAT"))
                  ? new String(chunk, UTF_8).lines().toList()
                  : records(ByteBuffer.wrap(chunk)));
        } else {
          rows.add(
              sent instanceof List<?> values
                  ? values.stream()
                      .map(
                          value ->
                              value instanceof byte[] bytes
                                  ? new String(bytes, UTF_8)
                                  : String.valueOf(value))
                      .collect(joining("|"))
                  : "error: " + sent);
        }
      }
    }
    return rows.stream().sorted().toList();
  }

  /** What the agent logs during an action. */
  String logOf(Callable<?> action) throws Exception {
    StringWriter log = new StringWriter();
    Class<?> logger = agent.loadClass("org.apache.log4j.Logger");
    Class<?> level = agent.loadClass("org.apache.log4j.Level");
    Object ours = logger.getMethod("getLogger", String.class).invoke(null, "io.propolis");
    Object appender =
        agent
            .loadClass("org.apache.log4j.WriterAppender")
            .getConstructor(agent.loadClass("org.apache.log4j.Layout"), java.io.Writer.class)
            .newInstance(
                agent.loadClass("org.apache.log4j.SimpleLayout").getConstructor().newInstance(),
                log);
    logger.getMethod("setLevel", level).invoke(ours, level.getField("WARN").get(null));
    logger
        .getMethod("addAppender", agent.loadClass("org.apache.log4j.Appender"))
        .invoke(ours, appender);
    try {
      action.call();
    } finally {
      logger.getMethod("removeAllAppenders").invoke(ours);
    }
    return log.toString();
  }

  void insert(String location, String columns, InputStream body) throws Exception {
    call(location, columns, 1, "write", body);
  }

  private Object call(
      String location, String columns, int segment, String method, InputStream... body)
      throws Exception {
    Map<String, String> request = request(location, columns, segment);
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(agent);
    try {
      Class<?> type = agent.loadClass("io.propolis.it." + flavour + ".SimulatedAgent");
      Object serving =
          type.getConstructors()[0].newInstance(
              plugins(request.get("OPTIONS-PROFILE")), request, server);
      return body.length == 0
          ? type.getMethod(method).invoke(serving)
          : type.getMethod(method, InputStream.class).invoke(serving, body[0]);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private Map<String, String> plugins(String name) {
    Matcher profile =
        Pattern.compile("(?is)<name>" + name + "</name>(.*?)</profile>").matcher(profiles);
    assertThat(profile.find()).as("profile %s", name).isTrue();
    return Pattern.compile("<(\\w+)>([^<]+)</")
        .matcher(profile.group(1))
        .results()
        .collect(Collectors.toMap(element -> element.group(1), element -> element.group(2)));
  }

  private Map<String, String> request(String location, String ddl, int segment) {
    Map<String, String> request =
        new HashMap<>(
            Map.of(
                "FORMAT",
                "GPDBWritable",
                "DATABASE-ENCODING",
                "UTF8",
                "XID",
                "7-01",
                "COMMAND-COUNT",
                "1",
                "SEGMENT-COUNT",
                "" + SEGMENTS,
                "SEGMENT-ID",
                "" + segment));
    request.put("DATA-DIR", location.substring("pxf://".length(), location.lastIndexOf('?')));
    for (String option : location.substring(location.lastIndexOf('?') + 1).split("&", -1)) {
      request.put(
          "OPTIONS-" + option.split("=", 2)[0].toUpperCase(Locale.ROOT), option.split("=", 2)[1]);
    }
    List<PgDdl.Declared> columns = PgDdl.parse(ddl);
    request.put("ATTRS", "" + columns.size());
    for (int i = 0; i < columns.size(); i++) {
      PgDdl.Declared column = columns.get(i);
      request.putAll(
          Map.of(
              "ATTR-NAME" + i,
              column.name,
              "ATTR-TYPECODE" + i,
              "" + column.oid,
              "ATTR-TYPENAME" + i,
              column.typeName,
              "ATTR-TYPEMOD" + i + "-COUNT",
              "" + column.modifiers.size()));
      for (int m = 0; m < column.modifiers.size(); m++) {
        request.put("ATTR-TYPEMOD" + i + "-" + m, "" + column.modifiers.get(m));
      }
    }
    request.putAll(headers);
    return request;
  }

  /** Decodes integers and text, which is all that these tests ask for. */
  private List<String> records(ByteBuffer chunk) {
    List<String> rows = new ArrayList<>();
    for (int start = 0; start < chunk.limit(); start += chunk.getInt(start)) {
      int columns = chunk.getShort(start + 7);
      int at = start + 9 + columns + (columns + 7) / 8;
      StringJoiner row = new StringJoiner("|", chunk.get(start + 6) == 1 ? "error: " : "", "");
      for (int i = 0; i < columns; i++) {
        if ((chunk.get(start + 9 + columns + i / 8) & (0x80 >> (i % 8))) != 0) {
          row.add("null");
          continue;
        }
        at = (at + 3) & -4;
        int number = chunk.getInt(at);
        boolean text = chunk.get(start + 9 + i) == 7;
        row.add(
            text
                ? new String(
                    chunk.array(),
                    chunk.arrayOffset() + at + 4,
                    number - 1,
                    Charset.forName(headers.getOrDefault("DATABASE-ENCODING", "UTF8")))
                : "" + number);
        at += text ? 4 + number : 4;
      }
      rows.add(row.toString());
    }
    return rows;
  }
}
