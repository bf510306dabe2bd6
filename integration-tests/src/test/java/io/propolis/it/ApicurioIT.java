package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** From a real registry, through its Confluent-compatible API, to the rows of a query. */
class ApicurioIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern LISTENING =
      Pattern.compile("Listening on: (http://127.0.0.1:[0-9]+)");

  @Test
  @Timeout(300)
  void pullsTheSchemasThatMessagesName(@TempDir Path folder) throws Exception {
    Path jar;
    try (Stream<Path> files =
        Files.list(Project.ROOT.resolve("integration-tests/target/apicurio"))) {
      jar = files.filter(file -> file.toString().endsWith("-runner.jar")).findAny().orElseThrow();
    }
    Path log = folder.resolve("log.txt");
    Process server =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-Dquarkus.http.host=127.0.0.1",
                "-Dquarkus.http.port=0",
                "-jar",
                jar.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      String url = addressOf(server, log) + "/apis/ccompat/v6";
      register(
          url,
          "money",
          "AVRO",
          "{'type':'record','name':'Money','fields':[{'name':'cents','type':'int'}]}");
      register(url, "other", "PROTOBUF", "syntax = 'proto3'; message A { int32 a = 1; }");
      int id =
          register(
              url,
              "order",
              "AVRO",
              AvroFiles.record("{'name':'sum','type':'Money'}"),
              new RegistryServer.Reference("Money", "money", 1));
      String schemas = Hdfs.FILES.getUri() + "/from-apicurio";
      assertThat(Launcher.propolis(folder, "registry", "pull", url, schemas))
          .isEqualTo(new Launcher.Run(0, "2 new schemas, 0 there already, 1 not Avro\n", ""));
      FunctionsIT.register(Host.HIVE_4_1);
      assertThat(
              Host.HIVE_4_1.run(
                  "SELECT from_confluent(unhex('00%08x06'), 'struct<sum:struct<cents:int>>', '%s')"
                      .formatted(id, schemas)))
          .containsExactly("{\"sum\":{\"cents\":3}}");
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  private static String addressOf(Process server, Path log) throws Exception {
    Matcher listening = LISTENING.matcher("");
    while (!listening.reset(Files.readString(log)).find()) {
      assertThat(server.waitFor(200, TimeUnit.MILLISECONDS))
          .as("ended: %s", Files.readString(log))
          .isFalse();
    }
    return listening.group(1);
  }

  private static int register(
      String url,
      String subject,
      String type,
      String schema,
      RegistryServer.Reference... references)
      throws Exception {
    String body =
        JSON.writeValueAsString(
            Map.of(
                "schemaType", type, "schema", schema.replace('\'', '"'), "references", references));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + "/subjects/" + subject + "/versions"))
            .header("Content-Type", "application/vnd.schemaregistry.v1+json")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    String answer =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
    return JSON.readTree(answer).required("id").asInt();
  }
}
