package io.propolis.core.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Test material that may not be copied into the project. Tests that need it are skipped without it.
 */
public final class SharedFiles {
  private SharedFiles() {}

  public static Path named(String name) {
    Path path =
        Path.of(System.getProperty("project.root", "..")).resolveSibling("shared").resolve(name);
    assumeTrue(Files.exists(path), "needs data that may not be copied: " + path);
    return path;
  }
}
