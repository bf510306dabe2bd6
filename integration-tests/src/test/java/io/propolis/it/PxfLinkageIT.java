package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.testing.SharedFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/**
 * The bundle is compiled against our own declarations of PXF, so its references are checked against
 * the real API.
 */
class PxfLinkageIT {
  private static final Pattern REFERENCE =
      Pattern.compile(
          "= (Methodref|InterfaceMethodref|Fieldref) .*//"
              + " (org/[\\w/]*pxf/api/[\\w/$]+)\\.\"?([\\w<>]+)\"?:(\\S+)");

  @Test
  void referencesOnlyWhatBothFlavoursHave() throws IOException {
    Path members = SharedFiles.named("reference/pxf-api-members.tsv");
    List<String[]> api =
        Files.readAllLines(members).stream().map(line -> line.split("\t", -1)).toList();
    Set<String> known =
        api.stream()
            .map(row -> row[1] + " " + row[2].equals("interface") + " " + row[4] + " " + row[5])
            .collect(Collectors.toSet());
    String listing = disassembleAdapters();

    List<String> references =
        REFERENCE
            .matcher(listing)
            .results()
            .map(
                found ->
                    found.group(2).replace('/', '.')
                        + " "
                        + found.group(1).startsWith("Interface")
                        + " "
                        + found.group(3)
                        + " "
                        + found.group(4))
            .toList();
    assertThat(references)
        .anyMatch(reference -> reference.startsWith("org.greenplum"))
        .anyMatch(reference -> reference.startsWith("org.apache.cloudberry"))
        .isSubsetOf(known);
    assertThat(
            Pattern.compile("org/[\\w/]*pxf/api/[\\w/$]+")
                .matcher(listing)
                .results()
                .map(found -> found.group().replace('/', '.'))
                .distinct())
        .isSubsetOf(api.stream().map(row -> row[1]).toList());
    assertThat(api)
        .filteredOn(row -> row[1].matches(".*\\.(Plugin|Fragmenter|Accessor|Resolver)"))
        .allSatisfy(
            row ->
                assertThat(listing)
                    .containsPattern(
                        " " + row[4] + "\\(.*\\s+descriptor: " + Pattern.quote(row[5])));
  }

  private static String disassembleAdapters() throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-v", "-p", "-cp", Project.BUNDLE.toString()));
    try (ZipFile jar = new ZipFile(Project.BUNDLE.toFile())) {
      jar.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.matches("io/propolis/pxf/.*\\.class"))
          .forEach(name -> arguments.add(name.replace(".class", "")));
    }
    StringWriter out = new StringWriter();
    assertThat(
            ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(new PrintWriter(out), new PrintWriter(out), arguments.toArray(String[]::new)))
        .isZero();
    return out.toString();
  }
}
