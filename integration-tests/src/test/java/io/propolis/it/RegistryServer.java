package io.propolis.it;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A schema registry on loopback that follows Confluent's API reference, and fails when told to. */
final class RegistryServer implements AutoCloseable {
  /** In place of a status: the headers come, and the body never does. */
  static final int STALL = 0;

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_LIMIT = 2;

  record Reference(String name, String subject, int version) {}

  record Version(
      String subject,
      int version,
      int id,
      String schemaType,
      String schema,
      List<Reference> references) {}

  final List<Version> versions = new CopyOnWriteArrayList<>();
  final List<Version> deleted = new CopyOnWriteArrayList<>();

  /** The statuses of the next answers. */
  final Deque<Integer> troubles = new ConcurrentLinkedDeque<>();

  volatile boolean listsSchemas = true;
  volatile boolean pages = true;
  volatile String authorization;
  private final HttpServer server;

  RegistryServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/api/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/api/";
  }

  /** Single quotes in the schema stand for double ones. */
  Version add(String subject, int version, int id, String schema, Reference... references) {
    Version added =
        new Version(
            subject,
            version,
            id,
            schema.startsWith("syntax") ? "PROTOBUF" : null,
            schema.replace('\'', '"'),
            List.of(references));
    versions.add(added);
    return added;
  }

  private void answer(HttpExchange exchange) throws IOException {
    Integer trouble = troubles.poll();
    String given = exchange.getRequestHeaders().getFirst("Authorization");
    if (trouble != null && trouble == STALL) {
      exchange.sendResponseHeaders(200, 100);
      exchange.getResponseBody().flush();
      return;
    }
    Object found = find(exchange.getRequestURI());
    int status =
        trouble != null
            ? trouble
            : !Objects.equals(given, authorization) ? 401 : found == null ? 404 : 200;
    byte[] body =
        JSON.writeValueAsBytes(
            status == 200 ? found : Map.of("error_code", status, "message", "Refused " + given));
    exchange.getResponseHeaders().add("Location", url() + "elsewhere");
    exchange.sendResponseHeaders(status, body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body);
    }
  }

  private Object find(URI request) {
    Map<String, String> query =
        Stream.of(request.getQuery().split("&", -1))
            .collect(toMap(pair -> pair.split("=", 2)[0], pair -> pair.split("=", 2)[1]));
    List<String> path =
        Stream.of(request.getRawPath().split("/", -1))
            .skip(2)
            .map(step -> URI.create("/" + step).getPath().substring(1))
            .toList();
    Stream<Version> shown =
        versions.stream()
            .filter(version -> "true".equals(query.get("deleted")) || !deleted.contains(version));
    if (path.equals(List.of("schemas"))) {
      return listsSchemas ? page(shown, query) : null;
    }
    if (path.equals(List.of("subjects"))) {
      return page(shown.map(Version::subject).distinct(), query);
    }
    if (path.size() < 3) {
      return null;
    }
    Stream<Version> own = shown.filter(version -> version.subject().equals(path.get(1)));
    return path.size() == 3
        ? page(own.map(Version::version), query)
        : own.filter(version -> path.get(3).equals("" + version.version())).findAny().orElse(null);
  }

  private List<?> page(Stream<?> all, Map<String, String> query) {
    return pages
        ? all.skip(Long.parseLong(query.get("offset")))
            .limit(Math.min(MAX_LIMIT, Long.parseLong(query.get("limit"))))
            .toList()
        : all.toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
