package io.propolis.cli;

import io.propolis.cli.files.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The arguments that name the files to read. */
final class PathArguments {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = "JSON or Avro files.")
  private List<String> paths = new ArrayList<>();

  @Mixin private ExcludeOption excludes = new ExcludeOption();

  Source source() throws IOException {
    return Source.of(paths, excludes.given());
  }

  Source sourceOfAnyKind() throws IOException {
    return Source.ofAnyKind(paths, excludes.given());
  }
}
