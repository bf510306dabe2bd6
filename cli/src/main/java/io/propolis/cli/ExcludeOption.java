package io.propolis.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that leaves files out. */
final class ExcludeOption {
  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "Leave out the files and folders of such a name, as in '*.md'.")
  private List<String> globs = new ArrayList<>();

  List<String> given() {
    return globs;
  }
}
