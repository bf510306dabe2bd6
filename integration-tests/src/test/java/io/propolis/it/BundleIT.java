package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class BundleIT {
  @Test
  void holdsOnlyJava8ClassesOfItsOwnAndNoNativeCode() throws IOException {
    try (ZipFile jar = new ZipFile(Project.BUNDLE.toFile())) {
      List<? extends ZipEntry> entries =
          jar.stream().filter(entry -> !entry.isDirectory()).toList();
      assertThat(entries)
          .extracting(ZipEntry::getName)
          .contains("io/propolis/json/JsonSerDe.class")
          .noneMatch(name -> name.matches(".*\\.(so|dll|dylib|jnilib)"));
      for (ZipEntry entry : entries) {
        if (entry.getName().endsWith(".class")) {
          assertThat(entry.getName())
              .matches("io/propolis/.*|org/apache/hadoop/hive/serde2/SchemaInference.class");
          assertThat(jar.getInputStream(entry).readNBytes(8)[7])
              .as(entry.getName())
              .isLessThanOrEqualTo((byte) 52);
        }
      }
    }
  }
}
