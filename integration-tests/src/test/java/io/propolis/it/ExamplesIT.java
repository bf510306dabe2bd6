package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class ExamplesIT {
  private static final Path EXAMPLES = Project.ROOT.resolve("examples");

  static void assertGivesItsOutput(Host host, String name) throws IOException {
    Hdfs.mirror(EXAMPLES);
    List<String> rows =
        host.run(
            Files.readString(EXAMPLES.resolve(name + ".sql"))
                .replace("${dir}", EXAMPLES.toString()));
    assertThat(rows).isEqualTo(Files.readAllLines(EXAMPLES.resolve(name + ".out")));
  }

  @OnEveryHost
  void orders(Host host) throws IOException {
    assertGivesItsOutput(host, "orders");
  }

  @OnEveryHost
  void containers(Host host) throws IOException {
    host.run(
        "DROP TEMPORARY FUNCTION IF EXISTS avro_container_split; DROP TEMPORARY FUNCTION IF EXISTS"
            + " avro_to_json");
    assertGivesItsOutput(host, "containers");
  }

  @OnEveryHost
  void doctors(Host host) throws IOException {
    assertGivesItsOutput(host, "doctors");
    host.run("DROP TABLE doctors");
  }

  @OnEveryHost
  void changes(Host host) throws IOException {
    host.run(
        "DROP TEMPORARY FUNCTION IF EXISTS from_confluent; DROP TEMPORARY FUNCTION IF EXISTS"
            + " json_get");
    assertGivesItsOutput(host, "changes");
  }
}
