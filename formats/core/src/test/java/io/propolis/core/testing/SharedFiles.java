package io.propolis.core.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Test material that may not be copied into the project. Tests that need it are skipped without it.
 */
public final class SharedFiles {
  private SharedFiles() {}

  public static Path folder(String name) {
    Path folder =
        Path.of(System.getProperty("project.root", "..")).resolveSibling("shared").resolve(name);
    assumeTrue(Files.isDirectory(folder), "there is no " + folder);
    return folder;
  }
}
