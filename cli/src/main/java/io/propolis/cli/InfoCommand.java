package io.propolis.cli;

import io.propolis.avro.table.ContainerFacts;
import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import io.propolis.cli.files.Source;
import io.propolis.core.DataException;
import io.propolis.core.compress.Content;
import io.propolis.core.compress.FileKind;
import io.propolis.core.infer.Fitting;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.io.ListedFile;
import io.propolis.core.table.Limits;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.json.frame.JsonFiles;
import io.propolis.json.infer.JsonInference;
import io.propolis.json.infer.Surveyor;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Says what each file is. */
@Command(
    name = "info",
    description = "Show each file's format, codec, layout, schema, metadata and row count.",
    footer = {
      "",
      "Examples:",
      "  propolis info doctors.avro",
      "  propolis info 'hdfs:///logs/*.gz'"
    })
final class InfoCommand implements Callable<Integer> {
  @Mixin private PathArguments paths = new PathArguments();
  @Mixin private PropertyOptions properties = new PropertyOptions();

  private final Output out = Output.standard();

  @Override
  public Integer call() throws IOException {
    Map<String, String> given = properties.given();
    int status = 0;
    for (Source.DataFile file : paths.sourceOfAnyKind().files()) {
      out.line(file.bytes().name());
      fact("bytes", file.length());
      try {
        describe(file, given);
      } catch (DataException e) {
        fact("error", String.valueOf(e.getMessage()));
        status = 1;
      }
      out.flush();
    }
    return status;
  }

  private void describe(Source.DataFile file, Map<String, String> given) throws IOException {
    FileKind kind;
    String compression;
    try (Content content = Content.open(file.bytes())) {
      kind = content.kind();
      compression = content.compression();
    }
    if (kind == null) {
      describeJson(new ListedFile(file.bytes(), file.length()), compression, given);
      return;
    }
    fact("format", kind == FileKind.AVRO ? "Avro" : kind);
    if (compression != null) {
      fact("wrapped in", compression);
    }
    if (kind == FileKind.AVRO) {
      ContainerFacts facts =
          new ContainerFacts(file.bytes(), Limits.of(new TableProperties(given)));
      fact("codec", facts.codec());
      fact(
          "layout",
          Terminal.count(facts.blocks(), "block")
              + (compression == null ? "" : ", read by one task"));
      fact("rows", facts.records());
      facts.metadata().forEach((key, value) -> fact("metadata", key + "=" + value));
      fact("schema", facts.schemaText().replaceAll("\\s*\n\\s*", " "));
    }
  }

  private void describeJson(
      ListedFile file, @Nullable String compression, Map<String, String> given) throws IOException {
    Map<String, String> facts =
        new JsonFiles(Surveyor.framing(given), file, JsonFiles.FIRST_BUFFER_SIZE).describe();
    fact("format", "JSON");
    fact("codec", compression == null ? "none" : compression);
    facts.forEach(this::fact);
    InferredTable found =
        JsonInference.of(file, JsonInference.over(List.of(file), Long.MAX_VALUE), given, List.of());
    Fitting fitting = new Fitting(found, found.row(), given, Map.of());
    out.flush();
    fitting.notesFor(fitting.row(), column -> true).forEach(Terminal::note);
    fact("rows", found.ofAllFiles().records());
    fact("schema", fitting.row().withScalars(ColumnType::nearestInHive));
  }

  private void fact(String name, Object value) {
    out.line(Terminal.printable(String.format(Locale.ROOT, "  %-11s %s", name, value)));
  }
}
