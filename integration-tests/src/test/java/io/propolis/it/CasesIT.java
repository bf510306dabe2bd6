package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the cases in {@code cases}, whose form {@code files.toml} describes, through the unpacked
 * release.
 */
class CasesIT {
  private static final Path CASES = Project.RESOURCES.resolve("cases");

  static Stream<Arguments> withoutHive() throws IOException {
    return cases(false);
  }

  static Stream<Arguments> withHive() throws IOException {
    return cases(true);
  }

  private static Stream<Arguments> cases(boolean withHive) throws IOException {
    List<Arguments> cases = new ArrayList<>();
    for (String file : List.of("files.toml", "inference.toml", "functions.toml")) {
      new TomlMapper()
          .readTree(CASES.resolve(file).toFile()).properties().stream()
              .filter(
                  entry ->
                      entry.getValue().get("run").asText().contains("propolis sql") == withHive)
              .forEach(entry -> cases.add(Arguments.of(entry.getKey(), entry.getValue())));
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("withoutHive")
  void givesTheRightAnswer(String name, JsonNode test, @TempDir Path folder) throws IOException {
    check(test, Launcher.HOME, folder);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("withHive")
  @Tag(Launcher.HIVE_ARCHIVE)
  void givesTheRightAnswerInHive(String name, JsonNode test, @TempDir Path folder)
      throws IOException {
    check(test, Launcher.homeWithHive(), folder);
  }

  private static void check(JsonNode test, Path home, Path folder) throws IOException {
    Path in = Files.createDirectory(folder.resolve("in"));
    for (Map.Entry<String, JsonNode> file : test.path("files").properties()) {
      Files.createDirectories(in.resolve(file.getKey()).getParent());
      Files.writeString(in.resolve(file.getKey()), file.getValue().asText());
    }
    for (JsonNode file : test.path("copy")) {
      Files.copy(CASES.resolve("data").resolve(file.asText()), in.resolve(file.asText()));
    }
    String script = test.get("run").asText();
    Launcher.Run run =
        Launcher.shell(home, folder, "set -e; propolis() { \"$PROPOLIS\" \"$@\"; }; " + script);
    String both = run.out() + run.err();
    assertThat(run.status() != 0).as("failed: %s", both).isEqualTo(test.has("fails"));
    if (test.has("fails")) {
      assertThat(both).containsPattern("(?i)" + test.get("fails").asText());
    }
    if (test.has("out")) {
      assertThat(run.out().strip()).isEqualTo(test.get("out").asText().strip());
    }
    test.path("has")
        .forEach(pattern -> assertThat(both).containsPattern("(?i)" + pattern.asText()));
    test.path("lacks")
        .forEach(pattern -> assertThat(both).doesNotContainPattern("(?i)" + pattern.asText()));
  }
}
