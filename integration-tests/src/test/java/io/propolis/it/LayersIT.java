package io.propolis.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the shape that docs/architecture.md describes. */
class LayersIT {
  private static final List<String> MODULES =
      List.of(
          "formats/core",
          "formats/json",
          "formats/avro",
          "serde-core",
          "serde-json",
          "serde-avro",
          "pxf-profiles",
          "spark",
          "cli");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter().importPaths(MODULES.stream().map(LayersIT::classesOf).toList());

  private static Path classesOf(String module) {
    return Project.ROOT.resolve(module + "/target/classes");
  }

  private static DescribedPredicate<JavaClass> in(String... modules) {
    return DescribedPredicate.describe(
        "in " + List.of(modules),
        type ->
            type.getSource()
                .filter(
                    source ->
                        Stream.of(modules)
                            .anyMatch(
                                module ->
                                    source.getUri().getScheme().equals("file")
                                        && Path.of(source.getUri()).startsWith(classesOf(module))))
                .isPresent());
  }

  @Test
  void enginesBuildOnFormatsAndFormatsKnowNoEngine() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("core")
        .definedBy(in("formats/core"))
        .layer("json")
        .definedBy(in("formats/json"))
        .layer("avro")
        .definedBy(in("formats/avro"))
        .layer("hive")
        .definedBy(in("serde-core", "serde-json", "serde-avro"))
        .layer("pxf")
        .definedBy(in("pxf-profiles"))
        .layer("spark")
        .definedBy(in("spark"))
        .layer("cli")
        .definedBy(in("cli"))
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("json")
        .mayOnlyAccessLayers("core")
        .whereLayer("avro")
        .mayOnlyAccessLayers("core", "json")
        .whereLayer("hive")
        .mayOnlyBeAccessedByLayers("pxf", "spark")
        .whereLayer("spark")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("pxf")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(PRODUCT);
  }

  @Test
  void onlyOnePackageOfPxfNeedsHiveAndOnlyTheAdaptersNeedPxf() {
    noClasses()
        .that(in("pxf-profiles"))
        .and()
        .resideOutsideOfPackage("io.propolis.pxf.hive")
        .should()
        .dependOnClassesThat(in("serde-core", "serde-json", "serde-avro"))
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackages("io.propolis.pxf.greenplum", "io.propolis.pxf.cloudberry")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org..pxf..")
        .check(PRODUCT);
  }

  @Test
  void formatsKnowNoTerminal() {
    noClasses()
        .that(in("formats/core", "formats/json", "formats/avro"))
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(PRODUCT);
  }

  @Test
  void theHiveAdapterProbesVersionsInOnePackage() {
    noClasses()
        .that(in("serde-core", "serde-json", "serde-avro"))
        .and()
        .resideOutsideOfPackage("io.propolis.core.hive.drift")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.lang.reflect", "java.lang.invoke")
        .check(PRODUCT);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.propolis.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void everyPackageSaysWhatItIsFor() throws IOException {
    for (String module : MODULES) {
      try (Stream<Path> files =
          Files.walk(Project.ROOT.resolve(module + "/src/main/java/io/propolis"))) {
        assertThat(files.filter(Files::isRegularFile).map(Path::getParent).distinct())
            .isNotEmpty()
            .allSatisfy(folder -> assertThat(folder.resolve("package-info.java")).exists());
      }
    }
  }
}
