package io.propolis.core.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** The inputs that a module keeps for its fuzz target. */
public final class FuzzCorpus {
  private FuzzCorpus() {}

  public static List<Named<byte[]>> inputs() throws IOException {
    List<Named<byte[]>> inputs = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/fuzz-corpus"))) {
      for (Path file : files.sorted().toList()) {
        inputs.add(Named.of(file.getFileName().toString(), Files.readAllBytes(file)));
      }
    }
    return inputs;
  }
}
